"""Queries on the scheduler's timers."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from data.notices import notify
from data.shards import Shards
from data.sql import matching, upsert
from data.tables import timers

_ONE = matching(timers, kind=bindparam("kind"), subject=bindparam("subject"))
_DUE_AT = select(timers.c.due_at).where(_ONE)


class TimerKind(StrEnum):
    """The values are stored."""

    ROUND = "round"  # it has something to post, or its phase runs out
    SWEEP = "sweep"  # a shard's old data is due to go
    DEAL = "deal"  # a round owes cards or letters by DM
    TIDY = "tidy"  # a finished round's calls are to be cleared away, if that was interrupted
    SCHEDULE = "schedule"  # a weekly night's lobby or Discord event is due
    TABLE = "table"  # a shared table is due to spin, roll, close or be redrawn
    APOLOGY = "apology"  # a round lost its channel, and its host has to be told
    ERASURE = "erasure"  # of a person, if it was interrupted
    SEASON = "season"  # a server's earlier seasons are due to be deleted
    SCRUB = "scrub"  # what was erased is still to be cleared from the database's files


class Timer(NamedTuple):
    kind: TimerKind
    subject: int
    guild_id: int
    due_at: float


def due_at(db: Connection, kind: TimerKind, subject: int) -> float | None:
    found: float | None = db.scalar(_DUE_AT, {"kind": kind.value, "subject": subject})
    return found


def put(db: Connection, timer: Timer) -> None:
    """Set a timer. It is also the notice that wakes the scheduler."""
    upsert(db, timers, {**timer._asdict(), "kind": timer.kind.value})
    notify(db, timer)


def bring_forward(db: Connection, timer: Timer) -> None:
    """Set a timer, unless it is already due sooner."""
    earlier = due_at(db, timer.kind, timer.subject)
    if earlier is None or timer.due_at < earlier:
        put(db, timer)


def clear(db: Connection, kind: TimerKind, subject: int) -> None:
    db.execute(delete(timers).where(_ONE), {"kind": kind.value, "subject": subject})


def agenda(db: Connection, shards: Shards) -> list[Timer]:
    """Soonest first."""
    query = select(timers).where(shards.where(timers.c.guild_id)).order_by(timers.c.due_at)
    return [Timer(TimerKind(kind), *rest) for kind, *rest in db.execute(query)]
