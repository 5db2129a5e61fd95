"""Starting a game, ending it, and what happens when its timer runs out."""

from collections.abc import Collection
from dataclasses import replace
from math import inf

from bot.rules.bingo import events as ev
from bot.rules.bingo import honour, pot
from bot.rules.bingo.moves import calling, claiming, seating
from bot.rules.bingo.players import Player
from bot.rules.bingo.round import AFTER_FIRST_JOIN, SLACK, START_NOTICE, Phase, Round
from bot.rules.errors import RuleError
from bot.rules.message import message, public


def _unpaid(round_: Round) -> list[Player]:
    return [each for each in round_.seats.everyone if pot.owed_by(each, round_.options.buyin)]


def _has_entrants(round_: Round) -> bool:
    players = len(round_.seats.everyone)
    return len(_unpaid(round_)) < players if players else round_.paper.count > 0


def _check_ready(round_: Round) -> None:
    if round_.started:
        raise RuleError("The game has already started.")
    if not (round_.seats.everyone or round_.paper.count):
        raise RuleError("Nobody has joined yet. Join with `/card`: you can practise alone.")
    if not _has_entrants(round_):
        raise RuleError(
            "Nobody has paid the new buy-in yet. Players press **{join}** to pay it.",
            join=public(message("Join")),
        )


def start_soon(round_: Round, now: float) -> ev.Events:
    """Start a hostless game after a minute, so that no player can shut the others out."""
    _check_ready(round_)
    round_.starts_at = min(round_.starts_at or inf, now + START_NOTICE)
    round_.enter(Phase.LOBBY, now)
    yield ev.Adjusted()


def start(round_: Round, now: float) -> ev.Events:
    _check_ready(round_)
    for player in _unpaid(round_):
        yield from seating.leave(round_, now, player.user_id)
        yield ev.Told(player.user_id, ev.Letter.UNPAID)
    round_.began, round_.starts_at = True, None
    round_.enter(Phase.CALLING, now)
    yield ev.Adjusted()
    yield from calling.draw(round_, now) if round_.options.bot_calls else [ev.Started()]


def end(round_: Round, now: float, by: Collection[int]) -> ev.Events:
    """End a game early. Claims already made, and a pot that a card has earned, get their window.

    It is `by` whoever asked, and the host too if the asker acts for them.
    """
    players, judge = round_.seats.everyone, round_.judge
    enders = [player for player in players if player.user_id in by]
    earned = round_.pot.chips and judge.distances(players)[0]
    if not (round_.claims_open or earned):
        round_.pot.check_may_end(enders, players, judge)
    if round_.started:
        yield from round_.pot.forfeit(enders)
    if round_.claims_open:
        round_.phase, round_.paused = Phase.CLOSING, False  # its window runs on as it was
    elif earned:
        round_.enter(Phase.CLOSING, now)
        yield ev.Closing()
    else:
        yield from round_.finish(now, ev.Ending.BY_HOST)


def extend(round_: Round, now: float, seconds: int, *, longest: int) -> ev.Events:
    """Move the end of a game that lasts a set time, to no more than `longest` from now."""
    if not (round_.ends_at and round_.started):
        raise RuleError("Only a game that is under way, with `lasts`, can be extended.")
    if seconds <= 0:
        raise RuleError("A game under way can only be made longer. `/hall end` ends it.")
    if round_.ends_at + seconds > now + longest:
        raise RuleError("A game can have up to 30 days left. Try less, such as `3 days`.")
    if round_.due_at >= round_.ends_at and round_.idle:
        round_.due_at += seconds
    round_.ends_at += seconds
    round_.options = replace(round_.options, lasts=round_.options.lasts + seconds)
    if round_.idle:
        round_.due_at = min(round_.due_at, round_.due_from(now))
    yield ev.Extended()
    yield ev.Adjusted()


def expire(round_: Round, now: float) -> ev.Events:
    """Do what the round's timer was set for."""
    if round_.starts_at and _has_entrants(round_):
        yield from start(round_, now)
    elif round_.starts_at:
        round_.starts_at = AFTER_FIRST_JOIN
        round_.enter(Phase.LOBBY, now)
        yield ev.Adjusted()
    elif round_.idle:
        yield from _run_out_of_time(round_, now)
    elif round_.claims_open:
        yield from claiming.close_window(round_, now)
    elif round_.phase is Phase.LAST_CALL:
        yield from claiming.score(round_)
        yield from round_.finish(now, ev.Ending.NO_WINNER)
    elif round_.options.bot_calls:
        yield from calling.draw(round_, max(round_.due_at, now - SLACK))
    else:
        round_.enter(Phase.CALLING, now)


def _run_out_of_time(round_: Round, now: float) -> ev.Events:
    if round_.ends_at and round_.due_at >= round_.ends_at:
        if round_.started:
            yield from claiming.score(round_)
        yield from round_.finish(now, ev.Ending.TIME_UP)
        return
    if round_.resumes_itself:
        yield from round_.resume(now)
        yield ev.PauseRanOut()
        return
    # A mark changes only its card, so the round hears of it only now.
    marked_at = honour.last_mark(round_.seats.everyone) if round_.options.on_honour else 0
    if marked_at and round_.due_from(marked_at) > round_.due_at:
        round_.due_at = round_.due_from(marked_at)
    else:
        yield from round_.finish(now, ev.Ending.IDLE)


def abandon(round_: Round, now: float, reason: ev.Ending) -> ev.Events:
    """End a game whose channel is out of reach for good. Claims already made still win."""
    if round_.over:  # the game had ended, but its result was never posted
        round_.ending = reason
        yield ev.Finished(reason)
        return
    yield from claiming.settle(round_)
    yield from round_.finish(now, reason)
