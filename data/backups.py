"""Check and copy SQLite files."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from data import files
from data.disk import MB, Disk
from data.errors import NoSpaceError, StorageError, UnusableDatabaseError

RESTORE = "Restore a backup with `bingohall restore FILE`."
BYTES_USED = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""

# Each of these rows records one interaction, which only one bot ever receives.
_UNIQUE_ROWS = {
    "ledger": ("guild_id", "user_id", "ref", "reason", "at"),
    "rounds": ("id", "seed"),
    "plays": ("id", "at"),
}


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(files.uri(path, "mode=rw"), uri=True))


def damage(path: Path, *, thorough: bool = False) -> str | None:
    """Return the first thing wrong with a file, if any. `thorough` checks its indexes too."""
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


def _tables(db: sqlite3.Connection, schema: str) -> set[str]:
    return {name for (name,) in db.execute(f"SELECT name FROM {schema}.sqlite_master")}


def _is_ours(tables: set[str]) -> bool:
    return {"alembic_version", "members", "rounds"} <= tables


def check_ours(path: Path) -> None:
    """Refuse a damaged file, or another program's database. One with no tables yet will do."""
    check(path)
    with _connect(path) as db:
        tables = _tables(db, "main")
    if tables and not _is_ours(tables):
        raise UnusableDatabaseError(f"{path} is not a Bingo Hall database. Choose another file.")


def flaw(path: Path) -> str | None:
    """Say why a file cannot be restored, if it cannot."""
    if found := damage(path, thorough=True):
        return f"is damaged ({found})"
    with _connect(path) as db:
        return None if _is_ours(_tables(db, "main")) else "is not a Bingo Hall backup"


def _finds(db: sqlite3.Connection, query: str) -> bool:
    return bool(db.execute(f"SELECT EXISTS ({query})").fetchone()[0])


def _same_database(db: sqlite3.Connection) -> bool:
    """Compare the two IDs or, if either file is from before IDs, look for a row that they share."""
    in_both = _tables(db, "main") & _tables(db, "target")
    if "identity" in in_both:
        return _finds(db, "SELECT 1 FROM main.identity JOIN target.identity USING (id)")
    return any(
        _finds(
            db,
            f"SELECT 1 FROM main.{table} JOIN target.{table} USING ({', '.join(columns)})"
            + (" WHERE at > 0" if "at" in columns else ""),  # sums carried forward have no time
        )
        for table, columns in _UNIQUE_ROWS.items()
        if table in in_both
    )


def _reason_to_keep(source: Path, target: Path) -> str | None:
    """Say why a copy of `source` must not replace `target`, if it must not."""
    if files.has_content(files.beside(target, "-wal")):
        return "has a -wal file beside it, so it is a database in use and not a backup"
    if not target.exists() or (target.is_file() and not files.has_content(target)):
        return None
    with _connect(source) as db:
        try:
            db.execute("ATTACH ? AS target", (files.uri(target, "immutable=1"),))
            tables = _tables(db, "target")
            if not _is_ours(tables):
                return "is not a Bingo Hall backup"
            if not _same_database(db):
                if "identity" in tables:
                    return "is a backup of another database"
                return "has no database ID and shares no game with this one, so it may be another's"
            anyone = "SELECT 1 FROM {}.members".format
            if _finds(db, anyone("target")) and not _finds(db, anyone("main")):
                return "has players in it, and this database has none"
        except sqlite3.DatabaseError as error:
            return f"cannot be read as a Bingo Hall backup ({error})"
    return None


def bytes_used(path: Path) -> int:
    """Return about how large a copy of a database will be."""
    with _connect(path) as db:
        return int(db.execute(BYTES_USED).fetchone()[0])


def copy_file(source: Path, target: Path, disk: Disk | None = None) -> None:
    """Copy a database as of one instant, while others go on writing to it.

    The copy is checked first, and replaces nothing but an earlier backup of the same database.
    """
    check_ours(source)
    try:
        with files.replacing(target) as partial:
            needed, spare = bytes_used(source), (disk or Disk(source)).spare_in(target.parent)
            if needed > spare:
                raise NoSpaceError(
                    f"{target} would take {needed / MB:.1f} MB, and the disk has "
                    f"{max(0, spare) / MB:.1f} MB to spare"
                )
            with _connect(source) as original:
                # This leaves out what was deleted but not yet overwritten.
                original.execute("VACUUM INTO ?", (files.uri(partial, "mode=rw"),))
            if found := damage(partial, thorough=True):
                raise UnusableDatabaseError(f"{source} is damaged ({found}). {RESTORE}")
            if reason := _reason_to_keep(partial, target):
                raise UnusableDatabaseError(
                    f"{target} {reason}. It was left as it is. Check BINGOHALL_DATABASE_URL, then "
                    "choose another name or move that file away."
                )
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"could not write {target}: {error}") from error


def copy_before_upgrade(path: Path, revision: str, disk: Disk | None = None) -> Path:
    """Save a copy beside a database, under the first name that it may take."""
    names = (files.upgrade_copy(path, revision, number) for number in count(1))
    copy = next(name for name in names if not _reason_to_keep(path, name))
    copy_file(path, copy, disk)
    return copy
