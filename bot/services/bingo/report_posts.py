"""Each open report has a post in the channel, which goes when the report does."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bingo.crowd import Report, takes_calls
from bot.rules.bingo.round import Round
from bot.services import outbox
from data import outbox as posts
from data import reports, rounds, seats, timers
from data.database import Connection
from data.timers import Timer, TimerKind

_EDIT_GAP = 2  # seconds


@dataclass(frozen=True)
class Reported:
    kind = "report"
    number: int


class Shown(NamedTuple):
    round: Round
    report: Report
    name: str
    needed: int


def _key(round_: Round, report: Report) -> str:
    return f"{round_.id:x}r{report.number}"


def add(db: Connection, round_: Round, report: Report, now: float) -> None:
    reports.add(db, round_.id, report)
    key, content = _key(round_, report), Reported(report.number)
    outbox.post(db, round_, content, now, in_order=False, gap=_EDIT_GAP, key=key)


def close(db: Connection, round_: Round, report: Report, now: float) -> None:
    reports.close(db, round_.id, report, called=report.ball in round_.called)
    if post := posts.get(db, _key(round_, report)):
        outbox.withdraw(db, [post], now)


def follow(db: Connection, round_: Round, now: float) -> None:
    """Bring a locked round's reports into line with it, and set the timer for the next change."""
    crowd, due = reports.load(db, round_.id, now), []
    standing = [] if round_.over else crowd.standing(now)
    for report in crowd.reports:
        if report in standing and report.ball not in round_.called:
            outbox.redraw_one(db, _key(round_, report), now)
            ready = takes_calls(round_) and report in crowd.agreed(now)
            due.append(now if ready else report.lapses_at)
        elif report.open:
            close(db, round_, report, now)
    if due:
        timers.put(db, Timer(TimerKind.REPORTS, round_.id, round_.guild_id, min(due)))
    else:
        timers.clear(db, TimerKind.REPORTS, round_.id)


def shown(db: Connection, round_id: int, number: int, now: float) -> Shown | None:
    crowd, round_ = reports.load(db, round_id, now), rounds.get(db, round_id)
    report = next((each for each in crowd.reports if each.number == number and each.open), None)
    if not (round_ and report):
        return None
    names = seats.names(db, [round_id], [report.reporter] if report.reporter else [])
    return Shown(round_, report, next(iter(names.values()), ""), crowd.needed)
