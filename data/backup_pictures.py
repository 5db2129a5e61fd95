"""Take the pictures out of an older backup, and put them back from a newer one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data import files

# Each has a picture in `content`, which may be null, and its hash in `fingerprint`.
_TABLES = ("proof_pictures",)
_NOTE_LOSSES = """
    UPDATE proofs SET pictures_gone = true WHERE pictures > 0 AND message_id IS NULL
    AND id NOT IN (SELECT proof_id FROM proof_pictures WHERE content IS NOT NULL)
"""


def _open(path: Path, how: str = "mode=rw") -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(files.uri(path, how), uri=True))


def _columns(db: sqlite3.Connection, schema: str, table: str, where: str = "true") -> list[str]:
    query = f"SELECT name FROM pragma_table_info(?, ?) WHERE {where}"
    return [name for (name,) in db.execute(query, (table, schema))]


def _has_pictures(backup: Path) -> bool:
    with _open(backup, "immutable=1") as db:
        return any(
            db.execute(f"SELECT 1 FROM {table} WHERE content IS NOT NULL LIMIT 1").fetchall()
            for table in _TABLES
            if _columns(db, "main", table)
        )


def remove(backup: Path) -> None:
    """Replace a backup with a copy that has no pictures. It takes no space for them meanwhile."""
    if not _has_pictures(backup):
        return
    with files.replacing(backup) as partial, _open(partial) as db:
        db.execute("ATTACH ? AS whole", (files.uri(backup, "immutable=1"),))
        schema = "SELECT type, name, sql FROM whole.sqlite_master WHERE name NOT LIKE 'sqlite%'"
        for kind, name, sql in db.execute(
            f"{schema} ORDER BY type = 'table' DESC, type"
        ).fetchall():
            db.execute(sql)
            if kind == "table":
                kept = ", ".join(
                    "NULL" if name in _TABLES and column == "content" else f'"{column}"'
                    for column in _columns(db, "whole", name)
                )
                db.execute(f'INSERT INTO main."{name}" SELECT {kept} FROM whole."{name}"')
        db.commit()


def put_back(copy: Path, newer: Path) -> None:
    """Give a copy of a backup each picture that it lacks and a newer backup has."""
    with _open(copy) as db:
        db.execute("ATTACH ? AS newer", (files.uri(newer, "immutable=1"),))
        for table in _TABLES:
            if (key := _columns(db, "main", table, "pk")) and _columns(db, "newer", table):
                same = " AND ".join(f"ours.{name} = theirs.{name}" for name in key)
                db.execute(
                    f"UPDATE main.{table} AS ours SET content = theirs.content "
                    f"FROM newer.{table} AS theirs WHERE {same} AND ours.content IS NULL "
                    "AND ours.fingerprint = theirs.fingerprint AND theirs.content IS NOT NULL"
                )
        db.commit()


def note_losses(copy: Path) -> None:
    """Mark the proofs whose pictures are neither in a copy nor in a post."""
    with _open(copy) as db:
        if "pictures_gone" in _columns(db, "main", "proofs"):  # or else the upgrade does it
            db.execute(_NOTE_LOSSES)
            db.commit()
