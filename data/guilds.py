"""Queries on servers: their settings, and whether the bot is still in them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from data.shards import Shards
from data.sql import Values, insert, insert_new
from data.tables import guilds, members, metadata, rounds

_SETTINGS = select(guilds.c.settings).where(guilds.c.guild_id == bindparam("guild"))


def settings(db: Connection, guild_id: int, *, lock: bool = False) -> Values:
    query = _SETTINGS
    if lock:
        insert_new(db, guilds, {"guild_id": guild_id, "settings": {}})
        query = query.with_for_update()
    return db.scalar(query, {"guild": guild_id}) or {}


def save_settings(db: Connection, guild_id: int, values: Values) -> None:
    db.execute(update(guilds).where(guilds.c.guild_id == guild_id), {"settings": values})


def with_bot(db: Connection, shards: Shards) -> set[int]:
    query = select(guilds.c.guild_id).where(guilds.c.has_bot, shards.where(guilds.c.guild_id))
    return set(db.scalars(query))


def set_left(db: Connection, guild_ids: Collection[int], left_at: float | None) -> None:
    """Record when the bot was removed from these servers, or None if it is in them."""
    facts = {"left_at": left_at, "has_bot": left_at is None}
    statement = insert(db, guilds).on_conflict_do_update(
        index_elements=guilds.primary_key, set_=facts
    )
    if guild_ids:
        db.execute(statement, [{"guild_id": g, "settings": {}, **facts} for g in sorted(guild_ids)])


def set_in_use(db: Connection, guild_id: int) -> None:
    """Record that a command came from this server, so it still has the app."""
    change = update(guilds).where(guilds.c.guild_id == guild_id)
    db.execute(change, {"left_at": None})


class Holdings(NamedTuple):
    name: str | None
    people: int
    rows: int


def holdings(db: Connection, guild_id: int) -> Holdings:
    """Describe what is kept for a server. Its name is known only from its games."""
    counts = {
        table: db.scalar(select(func.count()).where(table.c.guild_id == guild_id)) or 0
        for table in metadata.sorted_tables
        if "guild_id" in table.c
    }
    names = select(rounds.c.guild_name).where(rounds.c.guild_id == guild_id)
    name = db.scalar(names.order_by(rounds.c.id.desc()).limit(1))
    return Holdings(name, counts[members], sum(counts.values()))


class Removal(NamedTuple):
    guild_id: int
    at: float


def oldest_removal(db: Connection, shards: Shards) -> Removal | None:
    query = select(guilds.c.guild_id, guilds.c.left_at).where(guilds.c.left_at.is_not(None))
    query = query.where(shards.where(guilds.c.guild_id)).order_by(guilds.c.left_at)
    row = db.execute(query.limit(1)).first()
    return None if row is None else Removal(*row)
