import sqlite3
from contextlib import closing
from pathlib import Path

from data.errors import StorageError


def copy_file(source: Path, target: Path) -> None:
    """Copy a SQLite database as of one instant, while others go on writing to it."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as original,
            closing(sqlite3.connect(partial)) as copy,
        ):
            original.backup(copy)
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        partial.unlink(missing_ok=True)
        raise StorageError(f"could not write {target}: {error}") from error


def damage(path: Path) -> str | None:
    """The first thing wrong with a SQLite file, if anything is."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise StorageError(str(error)) from error
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())
