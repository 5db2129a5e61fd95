"""Reporting a phrase under `caller: crowd`, and turning reports into calls."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.names import find_phrase
from bot.rules.bingo import moves
from bot.rules.bingo.crowd import Report, takes_calls
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services.bingo import lookup, posts
from bot.services.bingo.changes import commit
from bot.services.request import Request
from bot.services.scheduler import EPSILON
from data import reports, rounds, seats, timers
from data.database import Connection
from data.timers import TimerKind


class Seen(NamedTuple):
    """How a report stands once someone has made or backed it."""

    round: Round
    ball: int
    witnesses: int
    needed: int


def see(
    db: Connection, round_: Round, sightings: Sequence[tuple[int, int]], now: float
) -> list[Seen | RuleError]:
    """Take seated players' sightings in a locked round. Each is a player and a ball."""
    crowd = reports.load(db, round_.id, now)
    before = {report.number: set(report.witnesses) for report in crowd.reports}
    results: list[Seen | RuleError] = []
    for user_id, ball in sightings:
        try:
            report = crowd.see(round_, now, user_id, ball)
        except RuleError as refusal:
            results.append(refusal)
        else:
            results.append(Seen(round_, ball, len(report.witnesses), crowd.needed))
    changed = [report for report in crowd.reports if report.witnesses != before.get(report.number)]
    for report in changed:
        if report.number not in before:
            posts.post_report(db, round_, report, now)
        new = report.witnesses - before.get(report.number, set())
        reports.add_witnesses(db, round_.id, report, new)
    if changed:
        _call(db, round_, crowd.agreed(now), now)
    return results


def _call(db: Connection, round_: Round, agreed: Sequence[Report], now: float) -> None:
    """Call what has been agreed. During a claim window it waits, and the timer comes back to it."""
    for report in agreed:
        if takes_calls(round_):
            commit(db, round_, moves.draw(seats.load(db, round_), now, report.ball), now)
    posts.follow_reports(db, round_, now)


def advance(db: Connection, round_id: int, now: float) -> None:
    if round_ := rounds.get(db, round_id, lock=True):
        now += EPSILON
        _call(db, round_, reports.load(db, round_id, now).agreed(now), now)
    else:
        timers.clear(db, TimerKind.REPORTS, round_id)


def _is_seated(db: Connection, request: Request, round_: Round) -> bool:
    player = seats.player(db, round_, request.user_id)
    return bool(player and player.seated)


def _check_seated(db: Connection, request: Request, round_: Round) -> None:
    if not _is_seated(db, request, round_):
        raise RuleError("Only players can report a phrase. Join with `/card`.")


def to_report(db: Connection, request: Request, round_id: int | None = None) -> Round | None:
    """Return the round if this person reports its phrases, rather than calling them."""
    round_ = lookup.live(db, round_id or lookup.in_channel(db, request.channel_id))
    if not round_.options.crowd_calls or lookup.may(db, request, Action.CONTROL, round_):
        return None
    _check_seated(db, request, round_)
    return round_


def _see_one(db: Connection, request: Request, round_: Round, ball: int) -> Seen:
    _check_seated(db, request, round_)
    (result,) = see(db, round_, [(request.user_id, ball)], request.now)
    if isinstance(result, RuleError):
        raise result
    seats.touch(db, round_.id, request.user_id)
    return result


def report(db: Connection, request: Request, round_id: int, phrase: str | int) -> Seen:
    """Report a phrase, as it was typed or by its ball."""
    round_ = lookup.live(db, round_id, lock=True)
    round_.check_host_calls()
    if isinstance(phrase, str):
        phrase = find_phrase(phrase, round_.options.phrases, round_.calls.uncalled(round_.options))
    return _see_one(db, request, round_, phrase)


def _standing(db: Connection, round_id: int, number: int, now: float) -> Report:
    for each in reports.load(db, round_id, now).standing(now):
        if each.number == number:
            return each
    raise RuleError("That report has closed. Tap the square, or use `/hall call`, for a new one.")


def back(db: Connection, request: Request, round_id: int, number: int, ball: int) -> Seen:
    """Back a report. Someone with the host's controls calls it."""
    round_ = lookup.live(db, round_id, lock=True)
    if ball in round_.called:
        return Seen(round_, ball, 0, 0)
    ball = _standing(db, round_id, number, request.now).ball
    if not lookup.may(db, request, Action.CONTROL, round_):
        return _see_one(db, request, round_, ball)
    decided = moves.call(seats.load(db, round_), request.now, request.user_id, ball)
    return Seen(commit(db, round_, decided, request.now, request.id).round, ball, 0, 0)


def dismiss(db: Connection, request: Request, round_id: int, number: int) -> Seen:
    round_ = lookup.live(db, round_id, lock=True)
    lookup.check(db, request, Action.CONTROL, round_)
    dismissed = _standing(db, round_id, number, request.now)
    posts.close_report(db, round_, dismissed, request.now)
    return Seen(round_, dismissed.ball, 0, 0)
