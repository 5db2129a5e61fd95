"""Queries on collections, and on the squares that members suggest for them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from data.sql import insert_new, matching, upsert
from data.tables import collections, suggestions


class Collection(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    host_id: int
    name: str
    used_at: float
    closed: bool = False


class Suggestion(NamedTuple):
    collection_id: int
    user_id: int
    tag: str
    name: str
    phrase: str
    number: int
    removed: bool


def _where(db: Connection, condition: ColumnElement[bool], *, lock: bool) -> list[Collection]:
    query = select(collections).where(condition).order_by(collections.c.id)
    return [Collection(*row) for row in db.execute(query.with_for_update() if lock else query)]


def get(db: Connection, collection_id: int, *, lock: bool = False) -> Collection | None:
    return next(iter(_where(db, collections.c.id == collection_id, lock=lock)), None)


def open_in(db: Connection, guild_id: int) -> list[Collection]:
    return _where(db, matching(collections, guild_id=guild_id, closed=False), lock=False)


def every(db: Connection) -> list[Collection]:
    return _where(db, true(), lock=True)


def involving(db: Connection, user_id: int) -> list[Collection]:
    written = select(suggestions.c.collection_id).where(suggestions.c.user_id == user_id)
    return _where(db, (collections.c.host_id == user_id) | collections.c.id.in_(written), lock=True)


def begin(db: Connection, collection: Collection) -> bool:
    return insert_new(db, collections, collection._asdict())


def save(db: Connection, collection: Collection) -> None:
    upsert(db, collections, collection._asdict())


def remove(db: Connection, collection_id: int) -> None:
    db.execute(delete(collections).where(collections.c.id == collection_id))


def of(db: Connection, collection_id: int) -> list[Suggestion]:
    query = select(suggestions).where(suggestions.c.collection_id == collection_id)
    return [Suggestion(*row) for row in db.execute(query.order_by(suggestions.c.number))]


def add(db: Connection, suggestion: Suggestion) -> None:
    db.execute(insert(suggestions), suggestion._asdict())


def set_removed(db: Connection, collection_id: int, tags: Sequence[str], removed: bool) -> None:
    these = suggestions.c.collection_id == collection_id, suggestions.c.tag.in_(tags)
    db.execute(update(suggestions).where(*these).values(removed=removed))
