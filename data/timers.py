"""Queries on the scheduler's timers."""

from enum import StrEnum
from functools import cache
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, case, delete, select

from data.events import emit
from data.shards import Shards
from data.sql import insert_for, matching, upsert
from data.tables import timers

_CLEAR = delete(timers).where(
    matching(timers, kind=bindparam("kind"), subject=bindparam("subject"))
)


class TimerKind(StrEnum):
    """What a timer is for. The values are stored."""

    ROUND = "round"  # its phase runs out, or its claimants are to be checked
    REPORTS = "reports"  # of a round that the crowd calls
    POST = "post"  # the outbox has something for a subject's channel
    SIDE_POST = "side post"  # the outbox has a new channel message that no call waits for
    UPKEEP = "upkeep"  # the outbox has a channel message to edit or delete
    BACKLOG = "backlog"  # the outbox has many old channel messages to edit
    DM = "dm"  # the outbox has a DM to send
    DM_UPKEEP = "dm upkeep"  # the outbox has a DM to edit or delete
    SWEEP = "sweep"  # a shard's old data is due to go
    SCHEDULE = "schedule"  # a schedule's lobby or Discord event is due
    EVENT = "event"  # a Discord event is to be deleted
    TABLE = "table"  # a shared table is due to spin, roll or close
    CHALLENGE = "challenge"  # it is due to start, remind, tell its news, end or be deleted
    WINNER_ROLES = "winner roles"  # a server has some to give or take back
    ERASURE = "erasure"  # a person's interrupted erasure is due to be finished
    SEASON = "season"  # a server's earlier seasons are due to be deleted
    SCRUB = "scrub"  # what was erased is still to be cleared from the database's files


class Timer(NamedTuple):
    kind: TimerKind
    subject: int
    guild_id: int
    due_at: float


def put(db: Connection, timer: Timer) -> None:
    """Set a timer. It is emitted too, which wakes the scheduler."""
    upsert(db, timers, {**timer._asdict(), "kind": timer.kind.value})
    emit(db, timer)


@cache
def _bring_forward(dialect: str) -> Executable:
    # It always writes, and so waits for any transaction that is clearing the same timer.
    statement = insert_for(dialect, timers)
    new, old = statement.excluded.due_at, timers.c.due_at
    sooner = {"due_at": case((new < old, new), else_=old)}
    return statement.on_conflict_do_update(
        index_elements=timers.primary_key, set_=sooner
    ).returning(old)


def bring_forward(db: Connection, timer: Timer) -> None:
    """Set a timer, unless it is already due sooner."""
    row = {**timer._asdict(), "kind": timer.kind.value}
    if db.scalar(_bring_forward(db.dialect.name), row) == timer.due_at:
        emit(db, timer)


def guild_if_due(db: Connection, kind: TimerKind, subject: int, by: float) -> int | None:
    """Return a timer's server, unless the timer has been cleared or put off since it was read."""
    which = matching(timers, kind=kind.value, subject=subject)
    query = select(timers.c.guild_id).where(which, timers.c.due_at <= by)
    guild_id: int | None = db.scalar(query)
    return guild_id


def clear(db: Connection, kind: TimerKind, subject: int) -> None:
    db.execute(_CLEAR, {"kind": kind.value, "subject": subject})


@cache
def _due_and_next(shards: Shards) -> tuple[Executable, Executable]:
    ours = select(timers).where(shards.where(timers.c.guild_id)).order_by(timers.c.due_at)
    later = ours.with_only_columns(timers.c.due_at).where(timers.c.due_at > bindparam("by"))
    return ours.where(timers.c.due_at <= bindparam("by")), later.limit(1)


def due(db: Connection, shards: Shards, by: float) -> tuple[list[Timer], float]:
    """Return the timers that are due, soonest first, and when the next one will be."""
    now, later = _due_and_next(shards)
    found = [Timer(TimerKind(kind), *rest) for kind, *rest in db.execute(now, {"by": by})]
    return found, db.scalar(later, {"by": by}) or inf


def agenda(db: Connection, shards: Shards) -> list[Timer]:
    """Return the timers, soonest first."""
    query = select(timers).where(shards.where(timers.c.guild_id)).order_by(timers.c.due_at)
    return [Timer(TimerKind(kind), *rest) for kind, *rest in db.execute(query)]
