"""Queries on the tables that a whole channel plays at."""

from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Connection, delete, select, update

from data.sql import insert_new, matching, upsert
from data.tables import shared_tables, table_seats


@dataclass
class SharedTable:
    id: int
    guild_id: int
    channel_id: int
    game: str
    due_at: float  # of the spin, the shooter's turn running out, or closing
    shown_at: float
    message_id: int = 0
    turn: int = 0
    edition: int = 1
    shown: int = 0
    state: dict[str, Any] = field(default_factory=dict)


@dataclass
class Seat:
    table_id: int
    user_id: int
    guild_id: int
    name: str
    place: int
    at_stake: int = 0
    state: dict[str, Any] = field(default_factory=dict)


def add(db: Connection, table: SharedTable) -> bool:
    """False if the channel has one."""
    return insert_new(db, shared_tables, asdict(table))


def find(db: Connection, *, lock: bool = False, **which: int | str) -> SharedTable | None:
    query = select(shared_tables).where(matching(shared_tables, **which))
    row = db.execute(query.with_for_update() if lock else query).mappings().first()
    return None if row is None else SharedTable(**row)


def save(db: Connection, table: SharedTable) -> None:
    db.execute(update(shared_tables).where(shared_tables.c.id == table.id), asdict(table))


def remove(db: Connection, table_id: int) -> None:
    unseat(db, table_id=table_id)
    db.execute(delete(shared_tables).where(shared_tables.c.id == table_id))


def seats(db: Connection, **which: int) -> list[Seat]:
    """In the order of the queue."""
    query = select(table_seats).where(matching(table_seats, **which))
    query = query.order_by(table_seats.c.place, table_seats.c.user_id)
    return [Seat(**row) for row in db.execute(query).mappings()]


def save_seat(db: Connection, seat: Seat) -> None:
    upsert(db, table_seats, asdict(seat))


def unseat(db: Connection, **which: int) -> None:
    db.execute(delete(table_seats).where(matching(table_seats, **which)))
