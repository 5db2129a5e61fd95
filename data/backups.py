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
