"""Keep a week of backups of a SQLite file, in a folder that other databases may share.

Only the newest has the pictures, and restoring an older one takes them from there.
"""

import logging
import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from data import backup_pictures, backups, files
from data.disk import Disk
from data.errors import StorageError

log = logging.getLogger(__name__)

KEPT = 7
_DAY = 86_400
_DATE = r"\d{4}-\d\d-\d\d"


def _identity(path: Path, how: str) -> str:
    with closing(sqlite3.connect(files.uri(path, how), uri=True)) as db:
        return str(db.execute("SELECT max(id) FROM identity").fetchone()[0])


def _is_copy_of(path: Path, identity: str) -> bool:
    try:
        return _identity(path, "immutable=1") == identity
    except sqlite3.DatabaseError:
        return False


def _dailies(folder: Path, identity: str, stem: str) -> list[Path]:
    """Return a database's daily backups, oldest first. `stem` is a regular expression."""
    name = re.compile(rf"{stem}-{identity[:8]}-daily-{_DATE}\.db")
    named = (each for each in folder.glob("*.db") if name.fullmatch(each.name))
    return sorted(each for each in named if _is_copy_of(each, identity))


def delete_unfinished(database: Path, folder: Path) -> None:
    """Delete what a stopped daily backup left, and what `bingohall backup` left a day ago."""
    stem, identity = re.escape(database.stem), _identity(database, "mode=rw")
    for partial in folder.glob("*.db.partial"):
        daily = re.fullmatch(rf"{stem}-{identity[:8]}-daily-{_DATE}\.db", partial.stem)
        by_hand = re.fullmatch(rf"{stem}-{_DATE}-\d{{6}}\.db", partial.stem)
        if daily or (by_hand and partial.stat().st_mtime < time.time() - _DAY):
            files.delete(partial)


def _make_way(database: Path, disk: Disk, folder: Path, older: list[Path]) -> list[Path]:
    """Delete the oldest backups if only that makes room, but never the newest. Return the rest."""
    lacking = backups.bytes_used(database) - disk.spare_in(folder)
    if lacking <= 0 or lacking > sum(each.stat().st_size for each in older[:-1]):
        return older
    backups.check(database)
    while lacking > 0:
        oldest, *older = older
        lacking -= oldest.stat().st_size
        files.delete(oldest)
        log.warning("Deleted %s early, since the disk has no room for %d backups", oldest, KEPT)
    return older


def make(database: Path, folder: Path, today: date, disk: Disk | None = None) -> Path | None:
    """Make today's backup and return it, unless it exists."""
    disk = disk or Disk(database, folder)
    try:
        identity = _identity(database, "mode=rw")
        target = folder / f"{database.stem}-{identity[:8]}-daily-{today}.db"
        files.make_folder(folder)
        delete_unfinished(database, folder)
        older = _dailies(folder, identity, re.escape(database.stem))
        if made_before := target in older:
            older.remove(target)
        else:
            older = _make_way(database, disk, folder, older)
            backups.copy_file(database, target, disk)
        for old in older[: 1 - KEPT]:
            files.delete(old)
        for old in older[1 - KEPT :]:
            try:
                backup_pictures.remove(old)
            except sqlite3.Error as error:
                log.warning("Could not take the pictures out of %s: %s", old, error)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"could not back up to {folder}: {error}") from error
    return None if made_before else target


def fetch_pictures(copy: Path, *folders: Path) -> None:
    """Give a copy of a backup the pictures that its database's daily backups hold for it."""
    try:
        identity = _identity(copy, "mode=rw")
    except sqlite3.OperationalError:  # it is from before IDs, and so from before pictures
        return
    for folder in dict.fromkeys(folders):
        for daily in _dailies(folder, identity, ".*"):
            try:
                backup_pictures.put_back(copy, daily)
            except sqlite3.OperationalError as error:
                raise StorageError(f"could not copy the pictures in {daily}: {error}") from error
            except sqlite3.DatabaseError as error:
                log.warning("Could not read the pictures in %s: %s", daily, error)
    backup_pictures.note_losses(copy)


def _failure_file(database: Path) -> Path:
    return files.beside(database, ".backup-failed")


def note_outcome(database: Path, failure: str | None) -> None:
    """Leave word of a failure beside the database, for `trouble`, or take it away."""
    with suppress(OSError):  # on a full disk, the file is left empty
        if failure is None:
            _failure_file(database).unlink(missing_ok=True)
        else:
            _failure_file(database).touch(files.FILE_MODE)
            _failure_file(database).write_text(failure, "utf-8", "replace")


def trouble(database: Path, folder: Path, now: float) -> str | None:
    """Say so if the latest backup is over two days old, or if none has ever succeeded."""
    try:
        identity = _identity(database, "mode=rw")
    except sqlite3.DatabaseError:
        return None
    made_at = [
        each.stat().st_mtime
        for each in folder.glob("*.db")
        if each != database and _is_copy_of(each, identity)
    ]
    failed = _failure_file(database).exists()
    if made_at and now - max(made_at) > 2 * _DAY:
        found = f"The latest backup in {folder} is {int((now - max(made_at)) / _DAY)} days old."
    elif failed and not made_at:
        found = f"There is no backup in {folder}."
    else:
        return None
    if not failed:
        return f"{found} Start the bot, or run `bingohall backup`."
    cause = _failure_file(database).read_text("utf-8", "replace") or "the disk is full"
    return f"{found} The last try failed: {cause}"
