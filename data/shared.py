"""Queries on the tables that a whole channel plays at."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, delete, select, update

from bot.rules.casino.shared import Seat, TableGame
from bot.rules.casino.shared_craps import SharedDice
from bot.rules.casino.shared_wheel import SharedWheel
from data.sql import Values, insert, insert_new, matching, upsert
from data.tables import shared_tables, table_seats
from data.typed_json import from_json, to_json

GAMES: dict[str, type[TableGame[Any]]] = {"roulette": SharedWheel, "craps": SharedDice}
_STATE_COLUMNS = ("due_at", "turn")  # the parts of a table's state that have their own columns

StateT = TypeVar("StateT", bound=TableGame[Any])


@dataclass
class SharedTable(Generic[StateT]):
    id: int
    guild_id: int
    channel_id: int
    game: str
    state: StateT


def _columns(table: SharedTable[Any]) -> Values:
    state = to_json(table.state)
    columns = {name: state.pop(name) for name in _STATE_COLUMNS}
    return {**vars(table), **columns, "state": state}


def add(db: Connection, table: SharedTable[Any]) -> bool:
    """Add a table. Return False if the channel has one already."""
    return insert_new(db, shared_tables, _columns(table))


def find(
    db: Connection, *, lock: bool = False, **which: int | str
) -> SharedTable[TableGame[Any]] | None:
    query = select(shared_tables).where(matching(shared_tables, **which))
    row = db.execute(query.with_for_update() if lock else query).first()
    if row is None:
        return None
    columns = row._asdict()
    state = columns.pop("state") | {name: columns.pop(name) for name in _STATE_COLUMNS}
    return SharedTable(**columns, state=from_json(GAMES[row.game], state))


def save(db: Connection, table: SharedTable[Any]) -> None:
    db.execute(update(shared_tables).where(shared_tables.c.id == table.id), _columns(table))


def remove(db: Connection, table_id: int) -> None:
    db.execute(delete(table_seats).where(table_seats.c.table_id == table_id))
    db.execute(delete(shared_tables).where(shared_tables.c.id == table_id))


def seats(db: Connection, **which: int) -> list[Seat[Any]]:
    """Return the matching seats, in the order of the queue."""
    query = (
        select(table_seats, shared_tables.c.game)
        .join(shared_tables, shared_tables.c.id == table_seats.c.table_id)
        .where(matching(table_seats, **which))
        .order_by(table_seats.c.place, table_seats.c.user_id)
    )
    found = []
    for row in db.execute(query):
        hand = from_json(GAMES[row.game].hand_type, row.state)
        found.append(Seat(row.table_id, row.user_id, row.guild_id, row.name, row.place, hand))
    return found


def _seat_columns(seat: Seat[Any]) -> Values:
    columns = dict(vars(seat))
    hand = columns.pop("hand")
    del columns["barred"]
    return {**columns, "at_stake": hand.at_stake, "state": to_json(hand)}


def save_seat(db: Connection, seat: Seat[Any]) -> None:
    upsert(db, table_seats, _seat_columns(seat))


def save_seats(db: Connection, changed: Sequence[Seat[Any]]) -> None:
    statement = insert(db, table_seats)
    new = {name: statement.excluded[name] for name in ("place", "at_stake", "state")}
    statement = statement.on_conflict_do_update(index_elements=table_seats.primary_key, set_=new)
    if changed:
        db.execute(statement, [_seat_columns(seat) for seat in changed])


def has_stakes(db: Connection, table_id: int) -> bool:
    staked = table_seats.c.table_id == table_id, table_seats.c.at_stake > 0
    return db.scalar(select(table_seats.c.user_id).where(*staked).limit(1)) is not None


def unseat(db: Connection, table_id: int, user_ids: Collection[int]) -> None:
    which = table_seats.c.table_id == table_id, table_seats.c.user_id.in_(user_ids)
    if user_ids:
        db.execute(delete(table_seats).where(*which))
