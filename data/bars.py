"""Queries on who is barred from games. A bar outlasts an erasure, so it holds a hash and no ID."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, select

from data.restarts import mark
from data.sql import insert_new, matching
from data.tables import bars

_OF_SERVER = select(bars.c.mark).where(bars.c.guild_id == bindparam("guild_id"))


def among(db: Connection, guild_id: int, user_ids: Iterable[int]) -> set[int]:
    marks = set(db.scalars(_OF_SERVER, {"guild_id": guild_id}))
    return {user_id for user_id in user_ids if mark(user_id) in marks} if marks else set()


def add(db: Connection, guild_id: int, user_id: int) -> None:
    insert_new(db, bars, {"guild_id": guild_id, "mark": mark(user_id)})


def remove(db: Connection, guild_id: int, user_id: int) -> None:
    db.execute(delete(bars).where(matching(bars, guild_id=guild_id, mark=mark(user_id))))
