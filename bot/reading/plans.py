"""Read and write a night's rounds, as in `line: A mug; line, blackout: Stickers | A hoodie`."""

import re

from bot.language import say
from bot.reading.patterns import Drawn, parse_stages
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.plan import MAX_ROUNDS, PlannedRound
from bot.rules.errors import RuleError
from bot.rules.message import joined, message
from bot.rules.text import quote, without_controls

MAX_LENGTH = 4_000
_MAX_PRIZE_LENGTH = 100
_NUMBER = re.compile(r"^(\d{1,2}[.)]|[-•▶]) ")
_NOT_IN_A_PRIZE = str.maketrans(";|", ",/")


def parse_rounds(text: str, layout: Layout, drawn: Drawn) -> list[PlannedRound]:
    typed = [line for part in re.split("[;\n]", text) if (line := without_controls(part))]
    if not 1 <= len(typed) <= MAX_ROUNDS:
        raise RuleError(
            "A plan has 1 to {most} rounds, such as `line: A mug; blackout: A hoodie`.",
            most=MAX_ROUNDS,
        )
    rounds = []
    for number, line in enumerate(typed, 1):
        try:
            rounds.append(_round(_NUMBER.sub("", line), layout, drawn))
        except RuleError as error:
            which = message("I cannot read round {n}, {line}.", n=number, line=quote(line))
            raise RuleError(joined((which, error.message), " ")) from None
    return rounds


def _round(line: str, layout: Layout, drawn: Drawn) -> PlannedRound:
    patterns, _, rest = line.partition(":")
    stages, prizes = parse_stages(patterns, layout, drawn), [p.strip() for p in rest.split("|")]
    if len(prizes) == 1:  # a lone prize is the last stage's
        prizes = [*("" for _ in stages[1:]), *prizes]
    if len(prizes) != len(stages):
        raise RuleError("Give one prize for each stage, as in `line, blackout: Stickers | A mug`.")
    if max(map(len, prizes)) > _MAX_PRIZE_LENGTH:
        raise RuleError(
            "A title or a prize is up to {longest_text} characters, such as `Pizza`.",
            longest_text=_MAX_PRIZE_LENGTH,
        )
    return PlannedRound(stages, tuple(prizes))


def write_round(planned: PlannedRound) -> str:
    """Write a round in the language being spoken, so that it can be typed back."""
    stages = ", ".join(say(stage.title) for stage in planned.stages)
    prizes = planned.prizes if any(planned.prizes[:-1]) else planned.prizes[-1:]
    listed = " | ".join(prize.translate(_NOT_IN_A_PRIZE) for prize in prizes).strip()
    return f"{stages}: {listed}" if listed else stages
