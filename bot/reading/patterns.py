"""Read patterns, stages and a night's plan as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice

from bot.language import say
from bot.language.catalogues import languages
from bot.reading.translated import in_english
from bot.rules.bingo.layouts import LAYOUTS, Layout
from bot.rules.bingo.patterns import Pattern, pairs_of, pattern_key
from bot.rules.bingo.plan import MAX_ROUNDS, PlannedRound
from bot.rules.errors import RuleError
from bot.rules.message import Message, Value, code, either, joined, mark_term, message, term
from bot.rules.text import quote, without_accents, without_controls

MAX_STAGES = 5
_MAX_NAMES_SHOWN = 50  # which fit in one message
BETWEEN_STAGES = re.compile(r"[,;]|\bthen\b", re.IGNORECASE)

THEN = term("between stages", "then")
# Each catalogue lists what else players call these, such as `quine` for a line.
mark_term("pattern, other spellings", "line")
mark_term("pattern, other spellings", "two lines")
mark_term("pattern, other spellings", "corners")
mark_term("pattern, other spellings", "box")
mark_term("pattern, other spellings", "blackout")
mark_term("pattern, other spellings", "plus")
mark_term("pattern, other spellings", "postage stamp")

Drawn = Mapping[Layout, Sequence[Pattern]]  # a server's own patterns


def patterns_for(layout: Layout, drawn: Drawn | None = None) -> list[Pattern]:
    return [*layout.patterns, *(drawn or {}).get(layout, ())]


def shape(letter: str) -> Message:
    """Name a pattern of one letter, which alone would read like a placeholder."""
    return message("the {letter} shape", letter=letter.upper())


def _named(name: str, layout: Layout, drawn: Drawn | None) -> Pattern | None:
    """Find a pattern by its name, or else another spelling, a translation or its description."""
    patterns = patterns_for(layout, drawn)
    for pattern in patterns:
        if pattern.name == name.strip():
            return pattern
    by_key = {pattern_key(pattern.name): pattern for pattern in reversed(patterns)}
    key = pattern_key(name)
    found = by_key.get(key) or by_key.get(pattern_key(in_english("pattern", name) or ""))
    return found or next((p for p in patterns if without_accents(name) in _other_words(p)), None)


def _other_words(pattern: Pattern) -> set[str]:
    """Return what else the bot calls a pattern, in every language."""
    shown = [pattern.description]
    if len(pattern.name) == 1:
        shown.append(shape(pattern.name))
    return {without_accents(each.say(text)) for each in languages().values() for text in shown}


def _quoted(pattern: Pattern) -> Value:
    """Format a name as code. Only a server's own could hold markup, and it has no translation."""
    return code(pattern.title) if re.fullmatch("[a-z ]+", pattern.name) else quote(pattern.name)


def find_pattern(name: str, layout: Layout, drawn: Drawn | None = None) -> Pattern:
    if pattern := _named(name, layout, drawn):
        return pattern
    problem = message("There is no pattern called {name}.", name=quote(name))
    homes = [other.name for other in LAYOUTS.values() if _named(name, other, drawn)]
    if homes:
        problem = message(
            "{name} does not fit a {layout} card: it is for {others}.",
            name=quote(name),
            layout=layout.name,
            others=either(homes),
        )
    names = joined(map(_quoted, patterns_for(layout, drawn)[:_MAX_NAMES_SHOWN]))
    raise RuleError(joined((problem, message("Try one of {names}.", names=names)), " "))


def _split(text: str, layout: Layout, drawn: Drawn | None) -> Iterator[str]:
    """Split text into stages. A server's own pattern may have a 'then' in its name."""
    thens = (each.say(THEN) for each in languages().values())
    then = re.compile(rf"\b(?:{'|'.join(map(re.escape, thens))})\b", re.IGNORECASE)
    parts = [text] if _named(text, layout, drawn) else BETWEEN_STAGES.split(text)
    parts = [part for part in parts if part.strip()]
    while parts:
        part = parts.pop(0)
        if parts and _named(f"{part},{parts[0]}", layout, drawn):  # a description with a comma
            part = f"{part},{parts.pop(0)}"
        if _named(part, layout, drawn):
            yield part
        else:
            yield from filter(str.strip, then.split(part))


def _check_order(stages: Sequence[Pattern], layout: Layout) -> None:
    """A stage may not ask for less of the same thing: fewer lines, or part of a full card."""
    line, full = layout.patterns[0], (1 << layout.cells) - 1
    for earlier, later in combinations(stages, 2):
        house = earlier.shapes[0] | layout.free_mask == full
        if house or later == earlier or (later == line and earlier.shapes == pairs_of(line.shapes)):
            easiest_first = sorted(set(stages), key=lambda p: (p.shapes[0].bit_count(), p.name))
            raise RuleError(
                "Whoever wins {earlier} has {later} already, so that cannot come after it. "
                "Try `{stages}`.",
                earlier=_quoted(earlier),
                later=_quoted(later),
                stages=joined(p.title for p in easiest_first),
            )


def parse_stages(text: str, layout: Layout, drawn: Drawn | None = None) -> tuple[Pattern, ...]:
    """Read stages that are played on the same cards, such as 'line, x, blackout'."""
    names = list(islice(_split(text, layout, drawn), MAX_STAGES + 1))
    if not 1 <= len(names) <= MAX_STAGES:
        raise RuleError(
            "A game has 1 to {max_stages} patterns, such as `line, blackout`.",
            max_stages=MAX_STAGES,
        )
    stages = tuple(find_pattern(name, layout, drawn) for name in names)
    _check_order(stages, layout)
    return stages


# A night's rounds, as in `line: A mug; line, blackout: Stickers | A hoodie`.

MAX_LENGTH = 4_000
_MAX_PRIZE_LENGTH = 100
_NUMBER = re.compile(r"^(\d{1,2}[.)]|[-•▶]) ")
_NOT_IN_A_PRIZE = str.maketrans(";|", ",/")


def parse_rounds(text: str, layout: Layout, drawn: Drawn) -> list[PlannedRound]:
    lines = map(without_controls, re.split("[;\n]", text))
    typed = [line for line in lines if line]
    if not 1 <= len(typed) <= MAX_ROUNDS:
        raise RuleError(
            "A plan has 1 to {most} rounds, such as `{example}`.",
            example=message("line: A mug; blackout: A hoodie"),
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
    stages = parse_stages(patterns, layout, drawn)
    prizes = [prize.strip() for prize in rest.split("|")]
    if len(prizes) == 1:  # a lone prize is the last stage's
        prizes = [*("" for _ in stages[1:]), *prizes]
    if len(prizes) != len(stages):
        raise RuleError(
            "Give one prize for each stage, as in `{example}`.",
            example=message("line, blackout: Stickers | A mug"),
        )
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
