"""Keep a week of backups of a SQLite file, in a folder that other databases may share."""

import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

from data import backups, files
from data.errors import StorageError

KEPT = 7


def folder_for(database: Path | None, chosen: Path | None) -> Path:
    """Return the folder that the host chose, or else `backups` beside the database or here."""
    return (chosen or (database.parent if database else Path()) / "backups").resolve()


def _identity(path: Path, how: str) -> str:
    with closing(sqlite3.connect(files.uri(path, how), uri=True)) as db:
        return str(db.execute("SELECT max(id) FROM identity").fetchone()[0])


def _is_copy_of(path: Path, identity: str) -> bool:
    try:
        return _identity(path, "immutable=1") == identity
    except sqlite3.DatabaseError:
        return False


def make(database: Path, folder: Path, today: date) -> Path | None:
    """Make today's backup and return it, unless it exists. Only a success deletes older ones."""
    try:
        identity = _identity(database, "mode=rw")
        prefix = f"{database.stem}-{identity[:8]}-daily-"
        target = folder / f"{prefix}{today}.db"
        if files.has_content(target) and _is_copy_of(target, identity):
            return None
        files.make_folder(folder)
        backups.copy_file(database, target)
        daily = re.compile(re.escape(prefix) + r"\d{4}-\d\d-\d\d\.db")
        for partial in folder.glob("*.partial"):  # left by a bot that was killed
            if daily.fullmatch(partial.stem):
                files.delete(partial)
        others = (each for each in folder.iterdir() if daily.fullmatch(each.name))
        ours = sorted(each for each in others if each != target and _is_copy_of(each, identity))
        for old in ours[: 1 - KEPT]:
            files.delete(old)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"could not back up to {folder}: {error}") from error
    return target
