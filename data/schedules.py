"""Store and find scheduled nights."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.rules.bingo.options import Options
from data.rounds import options_from_json, options_to_json
from data.sql import Query, upsert
from data.tables import schedules


@dataclass
class Schedule:
    id: int
    guild_id: int
    channel_id: int
    user_id: int
    host_name: str
    guild_name: str
    weekday: int
    minute: int
    role_id: int
    options: Options
    pace: int
    next_at: float = 0
    event_id: int = 0
    event_at: float = 0
    timezone: str | None = None  # None follows the server's
    nth: int = 0  # which such weekday of the month, where 5 is the last and 0 is every one


class ServerEvent(NamedTuple):
    guild_id: int
    id: int


def _found(db: Connection, query: Query) -> list[Schedule]:
    rows = db.execute(query.order_by(schedules.c.id)).mappings()
    return [Schedule(**{**row, "options": options_from_json(row["options"])}) for row in rows]


def get(db: Connection, schedule_id: int, *, lock: bool = False) -> Schedule | None:
    """Return the night. With `lock`, it is locked until the transaction ends."""
    query = select(schedules).where(schedules.c.id == schedule_id)
    if lock:
        query = query.with_for_update()
    return next(iter(_found(db, query)), None)


def of_guild(db: Connection, guild_id: int) -> list[Schedule]:
    return _found(db, select(schedules).where(schedules.c.guild_id == guild_id))


def hosted_by(db: Connection, user_id: int) -> list[int]:
    theirs = select(schedules.c.id).where(schedules.c.user_id == user_id)
    return list(db.scalars(theirs.order_by(schedules.c.id)))


def put(db: Connection, schedule: Schedule) -> None:
    upsert(db, schedules, {**vars(schedule), "options": options_to_json(schedule.options)})


def remove(db: Connection, schedule_id: int) -> ServerEvent | None:
    """Delete a night, and return its Discord event if it has one."""
    gone = delete(schedules).where(schedules.c.id == schedule_id)
    row = db.execute(gone.returning(schedules.c.guild_id, schedules.c.event_id)).first()
    return ServerEvent(*row) if row and row.event_id else None
