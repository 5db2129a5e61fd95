"""Queries on what a night or a challenge remembers of someone, even if they erase their data.

A mark holds a hash of their ID, and lasts only as long as its event.
"""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import Connection, delete, select

from data.restarts import mark
from data.sql import insert_new, matching
from data.tables import marks


class Kind(StrEnum):
    """The values are stored."""

    TEAM = "team"  # the team that they were in when they erased their data
    FORMER_TEAM = "former team"  # one that they were moved out of after the start
    KICKED = "kicked"
    PRIZE = "prize"
    NO_ROOM = "no room"  # a host has been told that a proof did not fit


def add(
    db: Connection, guild_id: int, subject: int, kind: Kind, user_id: int, number: int = 0
) -> None:
    row = {"subject": subject, "kind": kind.value, "mark": mark(user_id), "number": number}
    insert_new(db, marks, {"guild_id": guild_id, **row})


def numbers(db: Connection, subject: int, kind: Kind, user_id: int) -> set[int]:
    which = matching(marks, subject=subject, kind=kind.value, mark=mark(user_id))
    return set(db.scalars(select(marks.c.number).where(which)))


def among(db: Connection, subject: int, kind: Kind, user_ids: Iterable[int]) -> set[int]:
    which = matching(marks, subject=subject, kind=kind.value)
    found = set(db.scalars(select(marks.c.mark).where(which)))
    return {user_id for user_id in user_ids if mark(user_id) in found} if found else set()


def remove(db: Connection, subject: int, kind: Kind, user_id: int) -> None:
    which = matching(marks, subject=subject, kind=kind.value, mark=mark(user_id))
    db.execute(delete(marks).where(which))


def clear(db: Connection, subject: int) -> None:
    db.execute(delete(marks).where(marks.c.subject == subject))
