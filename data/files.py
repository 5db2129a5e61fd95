"""Check that a SQLite database's files are all there, and control who may read them.

Nothing here opens an existing database, since closing it would drop SQLite's locks on it.
"""

import logging
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

from data.errors import UnusableDatabaseError

log = logging.getLogger(__name__)

FILE_MODE = 0o600
FOLDER_MODE = 0o700
COPIES_KEPT_SECONDS = 7 * 86_400


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def companions(path: Path) -> list[Path]:
    """Return the files that belong with a database while it is in use."""
    return [beside(path, suffix) for suffix in ("-wal", "-shm", "-journal", ".lock")]


def uri(path: Path, query: str) -> str:
    """Name a file for SQLite, which refuses what `Path.as_uri` makes of a network folder."""
    return f"file:{quote(os.fsencode(path), safe='')}?{query}"


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def check_present(path: Path) -> None:
    """Refuse what is left of a lost database, which opening would turn into a new one."""
    wal = beside(path, "-wal")
    if not path.exists() and _staging_folders(path):
        raise UnusableDatabaseError(
            f"{path} is missing, because a restore was interrupted. Run `bingohall restore FILE` "
            "again."
        )
    if has_content(path) or not (path.is_file() or wal.exists()):
        return
    if wal.exists():
        state = "is an empty file" if path.exists() else "is missing"
        found = f"{path} {state}, and {wal.name} may hold its latest changes"
        leftovers = f"{path.name}, {wal.name} and {path.name}-shm"
    else:
        found = f"{path} is an empty file"
        leftovers = path.name
    raise UnusableDatabaseError(
        f"{found}. If you moved the database, put it back. Otherwise restore a backup with "
        f"`bingohall restore FILE`, or move {leftovers} away and start the bot to start afresh."
    )


def _staging_folders(path: Path) -> list[Path]:
    name = re.compile(re.escape(path.name) + r"\.\w{8}\.partial")
    found = path.parent.glob("*.partial")
    return [each for each in found if name.fullmatch(each.name) and (each / "hall.db").exists()]


def delete_staged(path: Path) -> None:
    """Delete the copies that a killed `restore` or `copy-db` left. Hold the database first."""
    for folder in _staging_folders(path):
        shutil.rmtree(folder, ignore_errors=True)


def make_folder(folder: Path) -> None:
    """Create a folder and any missing parents, for their owner alone."""
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            each.mkdir(FOLDER_MODE, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a new private file, which becomes `path` if the block finishes."""
    partial = beside(path, ".partial")
    delete(partial)
    try:
        partial.touch(FILE_MODE, exist_ok=False)
        yield partial
        with partial.open("rb+") as finished:
            os.fsync(finished.fileno())
        partial.replace(path)
    finally:
        delete(partial)


def create(path: Path) -> None:
    """Create a database in one step, so that a killed start never leaves an empty file.

    SQLite gives the -wal and -shm files the same mode.
    """
    with replacing(path) as partial, closing(sqlite3.connect(partial)) as db:
        db.execute("PRAGMA auto_vacuum = FULL").close()  # the file shrinks as rows go
        db.execute("PRAGMA journal_mode = WAL").close()


def make_private(path: Path) -> None:
    """Take other users' access away from a database's files, and from the default data folder."""
    ours = [path, *companions(path), *_upgrade_copies(path)]
    if path.parent == user_data_path("bingohall", appauthor=False).resolve():
        ours.append(path.parent)
    for each in filter(Path.exists, ours):
        try:
            each.chmod(each.stat().st_mode & FOLDER_MODE)
        except OSError as error:  # someone else owns it, or the disk has no modes
            log.warning("Could not make %s private: %s", each, error.strerror)


def upgrade_copy(path: Path, revision: str, number: int) -> Path:
    """Name the copy saved before an upgrade. Those after the first have a number."""
    suffix = f"-{number}" if number > 1 else ""
    return beside(path, f".before-{revision}{suffix}.bak")


def _upgrade_copies(path: Path) -> list[Path]:
    name = re.compile(re.escape(path.name) + r"\.before-\d{4}(-\d+)?\.bak(\.partial)?")
    return [each for each in path.parent.iterdir() if name.fullmatch(each.name)]


def delete_old_copies(path: Path, now: float) -> float | None:
    """Delete the upgrade copies that are a week old, and return when the next one will be."""
    expiries = []
    for copy in _upgrade_copies(path):
        try:
            expiry = copy.stat().st_mtime + COPIES_KEPT_SECONDS
            if expiry > now:
                expiries.append(expiry)
            else:
                delete(copy)
                log.info("Deleted %s, which was saved for an upgrade a week ago or more", copy)
        except OSError as error:
            log.warning("Could not delete %s: %s", copy, error.strerror)
    return min(expiries, default=None)


def delete(path: Path) -> None:
    for each in (*companions(path), path):
        each.unlink(missing_ok=True)
