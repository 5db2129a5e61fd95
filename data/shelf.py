"""Queries on what a server has saved: patterns, patterns being drawn, and word lists."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, select

from data.sql import Row, Values, matching, upsert
from data.tables import shelf


def get(db: Connection, guild_id: int, kind: str, key: str) -> Row | None:
    query = select(shelf).where(matching(shelf, guild_id=guild_id, kind=kind, key=key))
    return db.execute(query.with_for_update()).first()


def names(db: Connection, guild_id: int, kind: str) -> Sequence[str]:
    query = select(shelf.c.name).where(matching(shelf, guild_id=guild_id, kind=kind))
    return db.scalars(query.order_by(shelf.c.key)).all()


def items(db: Connection, guild_id: int, kind: str) -> Sequence[Row]:
    query = select(shelf).where(matching(shelf, guild_id=guild_id, kind=kind))
    return db.execute(query.order_by(shelf.c.key)).all()


def put(db: Connection, values: Values) -> None:
    upsert(db, shelf, values)


def remove(db: Connection, guild_id: int, kind: str, key: str) -> None:
    db.execute(delete(shelf).where(matching(shelf, guild_id=guild_id, kind=kind, key=key)))
