"""Queries on servers: their settings, and whether the bot is still in them."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from data.shards import Shards
from data.sql import Values, insert, insert_new
from data.tables import dm_channels, guilds, members, metadata


def settings(db: Connection, guild_id: int, *, lock: bool = False) -> Values:
    query = select(guilds.c.settings).where(guilds.c.guild_id == guild_id)
    if lock:
        insert_new(db, guilds, {"guild_id": guild_id, "settings": {}})
    return db.scalar(query.with_for_update() if lock else query) or {}


def save_settings(db: Connection, guild_id: int, values: Values) -> None:
    db.execute(update(guilds).where(guilds.c.guild_id == guild_id), {"settings": values})


def known(db: Connection, shards: Shards) -> dict[int, float | None]:
    """When the bot was removed from each server, or None if it is still there."""
    query = select(guilds.c.guild_id, guilds.c.left_at).where(shards.where(guilds.c.guild_id))
    return {row.guild_id: row.left_at for row in db.execute(query)}


def set_left(db: Connection, guild_ids: Collection[int], left_at: float | None) -> None:
    statement = insert(db, guilds)
    statement = statement.on_conflict_do_update(
        index_elements=guilds.primary_key, set_={"left_at": statement.excluded.left_at}
    )
    if guild_ids:
        rows: list[Values] = [
            {"guild_id": g, "settings": {}, "left_at": left_at} for g in sorted(guild_ids)
        ]
        db.execute(statement, rows)


def erase(db: Connection, guild_id: int) -> None:
    """Everything kept for a server. A round takes its players, cards and wins with it."""
    for table in reversed(metadata.sorted_tables):
        if "guild_id" in table.c:
            db.execute(delete(table).where(table.c.guild_id == guild_id))
    db.execute(delete(dm_channels).where(dm_channels.c.user_id.not_in(select(members.c.user_id))))
