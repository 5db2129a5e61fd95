"""One person's rows. Any table with a `user_id` is covered without being named here."""

from typing import Any

from sqlalchemy import Connection, delete, select, update

from data.saved import Kind
from data.tables import metadata, rounds, saved

_TABLES = [table for table in metadata.sorted_tables if "user_id" in table.c]


def export(db: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in _TABLES}
    # A round's other columns are not personal, and its seed may still be a secret.
    hosted = select(rounds.c.id, rounds.c.guild_id, rounds.c.channel_id, rounds.c.host_name)
    queries["rounds_hosted"] = hosted.where(rounds.c.host_id == user_id)
    queries["saved"] = select(saved).where(saved.c.owner_id == user_id)
    return {name: [dict(row) for row in db.execute(q).mappings()] for name, q in queries.items()}


def erase(db: Connection, user_id: int) -> None:
    for table in reversed(_TABLES):
        db.execute(delete(table).where(table.c.user_id == user_id))
    db.execute(delete(saved).where(saved.c.kind == Kind.DRAFT, saved.c.owner_id == user_id))
    db.execute(update(saved).where(saved.c.owner_id == user_id), {"owner_id": 0})
