"""Brings a database up to today's schema. Never edit a released migration; add one."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from data.errors import UnusableDatabaseError
from data.locks import lock_schema

_FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Every revision this release knows, newest first."""
    return [script.revision for script in ScriptDirectory(_FOLDER).walk_revisions()]


def current(db: Connection) -> str | None:
    """The database's revision, or None if it is new. One from a newer release is refused."""
    found = MigrationContext.configure(db).get_current_revision()
    if found is not None and found not in revisions():
        raise UnusableDatabaseError(
            f"This database was written by a newer release of Bingo Hall (schema {found}). "
            "Upgrade the bot, or restore a backup made by this release."
        )
    return found


def upgrade(db: Connection, revision: str = "head") -> None:
    lock_schema(db)
    current(db)
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
