"""Store and read what each process last reported about itself."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from data.sql import upsert
from data.tables import shard_states


class ShardState(NamedTuple):
    shard_id: int
    shard_count: int
    connected: bool
    next_word_by: float | None
    busy_seconds: int  # of the last minute, in which pictures were skipped under load


def report(db: Connection, states: list[ShardState]) -> None:
    db.execute(delete(shard_states).where(shard_states.c.shard_count != states[0].shard_count))
    for state in states:
        upsert(db, shard_states, state._asdict())


def read(db: Connection) -> list[ShardState]:
    return [ShardState(*row) for row in db.execute(select(shard_states))]
