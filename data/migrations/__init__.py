"""Brings a database up to today's schema. Never edit a released migration; add one."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from data.errors import UnusableDatabaseError
from data.locks import lock_schema

_FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Every revision this release knows, newest first."""
    return sorted((file.name[1:5] for file in _FOLDER.glob("versions/r*.py")), reverse=True)


def current(db: Connection) -> str | None:
    """The database's revision, or None if it is new. One from a newer release is refused."""
    if not inspect(db).has_table("alembic_version"):
        return None
    found: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in revisions():
        raise UnusableDatabaseError(
            f"This database was written by a newer release of Bingo Hall (schema {found}). "
            "Upgrade the bot, or restore a backup made by this release."
        )
    return found


def upgrade(db: Connection, revision: str = "head") -> None:
    # Alembic takes 10 MB for good, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    lock_schema(db)
    current(db)
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
