"""Turns a database URL into connections set up the way the bot needs them."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from data.errors import UnusableDatabaseError

# Long enough for a checkpoint or a backup, short enough to leave time for a reply.
_BUSY_SECONDS = 1.2
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
# Without these, a machine that vanishes would keep its shards locked for two hours.
_KEEPALIVES = {
    "tcp_keepalives_idle": "20",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
}


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The text is not repeated, since it may hold a password.
        raise UnusableDatabaseError(
            "The database URL was not understood. Write it like sqlite+aiosqlite:///hall.db "
            "or postgresql://user:password@host/database."
        ) from None
    if "sslmode" in url.query:  # hosting providers hand out libpq's spelling
        query = {("ssl" if key == "sslmode" else key): value for key, value in url.query.items()}
        url = url.set(query=query)
    if is_sqlite(url) and url.database not in (None, "", ":memory:"):
        url = url.set(database=str(Path(url.database or "").expanduser().resolve()))
    return url


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_path(url: URL) -> Path | None:
    if is_sqlite(url) and url.database and url.database != ":memory:":
        return Path(url.database)
    return None


def sqlite_engine(url: URL, *, writer: bool) -> AsyncEngine:
    pool = {"pool_size": 1 if writer else 2, "max_overflow": 0} if sqlite_path(url) else {}
    engine = create_async_engine(
        url, hide_parameters=True, connect_args={"timeout": _BUSY_SECONDS}, **pool
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late
        if writer:
            cursor = connection.cursor()
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

    if writer:

        @event.listens_for(engine.sync_engine, "begin")
        def begin(db: Connection) -> None:
            db.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def postgres_engine(url: URL) -> AsyncEngine:
    if find_spec("asyncpg") is None:
        raise UnusableDatabaseError(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        )
    return create_async_engine(
        url,
        hide_parameters=True,
        pool_size=8,
        max_overflow=0,
        pool_pre_ping=True,
        connect_args={"timeout": 10, "server_settings": {"lock_timeout": "2s", **_KEEPALIVES}},
    )
