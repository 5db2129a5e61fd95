"""Printing paper cards, and entering their wins."""

from typing import NamedTuple

from bot.rules.bingo import events as ev
from bot.rules.bingo import paper
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.bingo.wins import PaperCard, Win
from bot.rules.errors import RuleError

GRACE = 60  # seconds in which a paper card may still share a win in a game with no calls


class Chance(NamedTuple):
    """A win that a paper card could be entered for."""

    stage: int
    calls: int
    shares_with: Win | None


def hand_out(round_: Round, now: float, numbers: tuple[int, ...]) -> ev.Events:
    round_.paper.hand_out(numbers)
    yield ev.Printed(numbers)
    round_.keep_lobby_open(now)
    yield ev.Adjusted()


def take_back(round_: Round, numbers: tuple[int, ...]) -> ev.Events:
    round_.paper.take_back(numbers)
    yield ev.Adjusted()


def has_pattern(round_: Round, number: int, stage: int, calls: int) -> bool:
    """Say whether a card had a stage by then. With no calls, the host's word will do."""
    covered = round_.calls.cover(paper.card(round_.seed, round_.options, number), calls)
    return round_.options.on_honour or not round_.options.stages[stage].missing(covered)


def chance(round_: Round, now: float, number: int) -> Chance | None:
    """Return what a card could be entered for.

    Typing a serial takes longer than claims stay open, so it may share the stage just won.
    """
    on_honour, tied, in_play = round_.options.on_honour, [], []
    for win in round_.wins.winners(round_.stage - 1)[:1]:
        if not on_honour or now < win.at + CLAIM_WINDOW + GRACE:
            tied.append(Chance(win.stage, win.calls, win))
    if round_.started and not round_.over:
        first = next(iter(round_.open_claims), None)
        in_play.append(Chance(round_.stage_in_play, len(round_.called), first))
    for each in tied + in_play if on_honour or round_.playing_for_places else in_play + tied:
        entered = round_.wins.find(each.stage, PaperCard(number))
        if not entered and has_pattern(round_, number, each.stage, each.calls):
            return each
    return None


def enter(round_: Round, now: float, number: int, name: str) -> ev.Events:
    """Enter a card's win, and correct the name on any that it has already."""
    who, found = PaperCard(number, name), chance(round_, now, number)
    earlier = round_.wins.of(who)
    if not (found or earlier):
        raise RuleError("That card has no win to enter. `/hall check serial:` shows how it stands.")
    misnamed = [win for win in earlier if isinstance(win.who, PaperCard) and win.who.name != name]
    for win in misnamed:
        win.who = who
        yield ev.Claimed(win)
    # On honour any card can take the next stage, so a correction must not do that by accident.
    if found is None or (misnamed and round_.options.on_honour):
        return
    for_show = round_.options.buyin > 0  # paper cannot win a pot, so it must not stop the game
    win = round_.wins.add(
        found.stage, who, now, found.calls, shares_with=found.shares_with, for_show=for_show
    )
    yield ev.Claimed(win)
    if win.stage < round_.stage and win in round_.wins.winners(win.stage):
        yield ev.WinnersDecided(win.stage, corrected=True)
    if for_show or win.stage < round_.stage:
        yield ev.WinShown(win.number)
    elif not found.shares_with:
        yield round_.open_window(now)
    yield from round_.finish_if_all_have(now)
