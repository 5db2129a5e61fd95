"""Checking and copying SQLite files."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data.errors import StorageError, UnusableDatabaseError

RESTORE = "Restore a backup, as docs/hosting.md describes."


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True))


def damage(path: Path, *, thorough: bool = False) -> str | None:
    """The first thing wrong with a file, if anything is. `thorough` checks its indexes too."""
    try:
        with _connect(path) as db:
            (verdict,) = db.execute(
                f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)"
            ).fetchone()
    except sqlite3.OperationalError as error:
        raise StorageError(str(error)) from error
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def check(path: Path) -> None:
    if found := damage(path):
        raise UnusableDatabaseError(f"{path} is damaged ({found}). {RESTORE}")


def _holds_games(path: Path) -> bool:
    with _connect(path) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        return "members" in tables and bool(db.execute("SELECT 1 FROM members LIMIT 1").fetchone())


def copy_file(source: Path, target: Path) -> None:
    """Copy a database as of one instant, while others go on writing to it.

    The target is replaced only by a copy that has been checked, and never by one with nobody in it.
    """
    check(source)
    partial = target.with_name(f"{target.name}.partial")
    try:
        with _connect(source) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
        if found := damage(partial, thorough=True):
            raise UnusableDatabaseError(f"{source} is damaged ({found}). {RESTORE}")
        if (
            target.exists()
            and not _holds_games(partial)
            and not damage(target)
            and _holds_games(target)
        ):
            raise UnusableDatabaseError(
                f"{source} is empty and {target} is not, so that was left as it is. Check "
                "BINGOHALL_DATABASE_URL, or choose another name."
            )
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"could not write {target}: {error}") from error
    finally:
        partial.unlink(missing_ok=True)
