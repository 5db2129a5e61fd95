"""Database URLs, as people and hosting providers write them."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from data.errors import UnusableDatabaseError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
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
