"""Which Discord application, or bot, a database belongs to."""

from dataclasses import dataclass

from sqlalchemy import Connection, inspect, select, union, update

from data.tables import cards, dm_channels, guilds, identity, members, rounds


@dataclass(frozen=True)
class Owner:
    application_id: int | None  # None until a bot has started on it under a release that stores it
    servers: frozenset[int]  # every server that it has data for


def owner(db: Connection) -> Owner | None:
    """Read any release's schema, so that the wrong bot can be refused before an upgrade.

    Return None if there are no tables yet.
    """
    schema = inspect(db)
    tables = set(schema.get_table_names())
    if members.name not in tables:
        return None
    application_id = None
    if identity.name in tables:
        columns = {column["name"] for column in schema.get_columns(identity.name)}
        if identity.c.application_id.name in columns:
            application_id = db.scalar(select(identity.c.application_id))
    # The earliest releases had a row in `guilds` only for a server that had changed a setting.
    queries = [select(t.c.guild_id) for t in (guilds, members, rounds) if t.name in tables]
    servers = frozenset(db.scalars(union(*queries)))
    return Owner(application_id, servers - {0})  # 0 stands for DMs


def set_owner(db: Connection, application_id: int) -> None:
    """Give the database to this bot. A DM is with one bot, so another's are forgotten."""
    previous = db.scalar(select(identity.c.application_id).with_for_update())
    if previous != application_id:
        db.execute(update(identity), {"application_id": application_id})
    if previous not in (None, application_id):
        forget_dms(db)


def forget_dms(db: Connection) -> None:
    db.execute(dm_channels.delete())
    db.execute(update(cards).where(cards.c.dm_message_id.is_not(None)), {"dm_message_id": None})
