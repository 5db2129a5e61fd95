"""Queries on members' languages and DM channels."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from data.sql import insert, upsert
from data.tables import dm_channels, members

_OF_USERS = select(members.c.guild_id, members.c.user_id, members.c.language).where(
    members.c.user_id.in_(bindparam("user_ids", expanding=True))
)


def languages(db: Connection, user_ids: Collection[int]) -> dict[tuple[int, int], str]:
    """Return languages by server and person. Anyone who is not known gets English."""
    rows = db.execute(_OF_USERS, {"user_ids": list(user_ids)})
    return defaultdict(lambda: "en", {(guild, user): language for guild, user, language in rows})


def save_language(db: Connection, guild_id: int, user_id: int, name: str, language: str) -> None:
    """Save a member's language. `name` is used only if they are new."""
    row = {"guild_id": guild_id, "user_id": user_id, "name": name, "language": language}
    statement = insert(db, members).values(row)
    db.execute(
        statement.on_conflict_do_update(
            index_elements=members.primary_key,
            set_={"language": language},
            where=members.c.language != language,
        )
    )


def save_dm_channel(db: Connection, user_id: int, channel_id: int) -> None:
    upsert(db, dm_channels, {"user_id": user_id, "channel_id": channel_id})


def dm_channel(db: Connection, user_id: int) -> int | None:
    found: int | None = db.scalar(
        select(dm_channels.c.channel_id).where(dm_channels.c.user_id == user_id)
    )
    return found
