"""Read database URLs as people and hosting providers write them."""

import os
import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from data.errors import UnusableDatabaseError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_HARMLESS_SQLITE_PARAMETERS = re.compile(r"((timeout|check_same_thread)=[^&]*&?)*")
SQLITE_FORMS = (
    "Write sqlite:///hall.db, with three slashes, for a file in this folder, "
    "or sqlite:////path/to/hall.db, with four, for a full path."
)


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
    if not is_sqlite(url):
        return url
    if url.host or url.username or url.password or url.port:
        raise UnusableDatabaseError(f"The SQLite URL has too few slashes. {SQLITE_FORMS}")
    if not _HARMLESS_SQLITE_PARAMETERS.fullmatch(text.partition("?")[2]):
        raise UnusableDatabaseError(
            f"The bot would ignore what follows the ? in the SQLite URL. {SQLITE_FORMS}"
        )
    if url.database == ":memory:":
        return url
    return url.set(database=str(_sqlite_file(url.database or "")))


def _expanded(written: str) -> Path:
    if os.path.splitdrive(written.removeprefix("/"))[0].endswith(":"):  # sqlite:////C:/hall.db
        return Path(written.removeprefix("/"))
    # Windows makes up a home folder for any name.
    user = re.match(r"~[^/\\]+", written)
    if user and not os.path.isdir(os.path.expanduser(user[0])):
        return Path(written)
    return Path(os.path.expanduser(written))


def _sqlite_file(written: str) -> Path:
    """Resolve a SQLite URL's path, unless a new database would appear where nobody meant it to."""
    path = _expanded(written)
    if os.path.isfile(path):
        return path.resolve()
    if not written.strip() or written.endswith(("/", os.sep)) or os.path.isdir(path):
        raise UnusableDatabaseError(f"The SQLite URL names no file. {SQLITE_FORMS}")
    if unexpanded := re.search(r"^(file:|:memory:?|~[^/\\]*|%\w+%)|\$\{?[A-Z_]+\}?", str(path)):
        raise UnusableDatabaseError(
            f"{unexpanded[0]} in the SQLite URL would be part of the file's name. {SQLITE_FORMS}"
        )
    if not path.anchor and len(path.parts) > 1 and not written.startswith("."):
        full = "/" / path
        if os.path.isfile(full) or (os.path.isdir(full.parent) and not os.path.isdir(path.parent)):
            raise UnusableDatabaseError(
                f"The SQLite URL may lack a slash. Write sqlite:////{written} for {full}, "
                f"or sqlite:///./{written} for a new database under this folder."
            )
    return path.resolve()


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_path(url: URL) -> Path | None:
    if is_sqlite(url) and url.database and url.database != ":memory:":
        return Path(url.database)
    return None
