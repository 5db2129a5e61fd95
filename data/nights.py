"""Queries on the people around a round: their roles, their letters and their shouts."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.rules.bingo.events import Letter
from data.sql import insert_new, matching, upsert
from data.tables import letters, roles, shouts


class Role(StrEnum):
    """The values are stored."""

    COHOST = "co-host"
    KICKED = "kicked"
    INVITED = "invited"
    AUTHOR = "author"  # of the title, the prize or the phrases
    ENDED_IT = "ended it"  # in place of the host


class Ruling(StrEnum):
    TRUE = "true"
    FALSE = "false"
    WAITING = "waiting"
    LATE = "late"


class Shout(NamedTuple):
    at: float
    calls: int
    verdict: Ruling


def give_role(db: Connection, round_id: int, user_id: int, name: str, role: Role) -> None:
    upsert(db, roles, {"round_id": round_id, "user_id": user_id, "role": role.value, "name": name})


def take_role(db: Connection, round_id: int, user_id: int, role: Role) -> None:
    which = matching(roles, round_id=round_id, user_id=user_id, role=role.value)
    db.execute(delete(roles).where(which))


def with_role(db: Connection, round_id: int, role: Role) -> dict[int, str]:
    """Their names, by their IDs."""
    query = select(roles.c.user_id, roles.c.name).where(
        matching(roles, round_id=round_id, role=role.value)
    )
    return {row.user_id: row.name for row in db.execute(query.order_by(roles.c.user_id))}


def write_to(db: Connection, round_id: int, user_id: int, letter: Letter) -> None:
    upsert(db, letters, {"round_id": round_id, "user_id": user_id, "letter": letter.value})


def unsent(db: Connection, round_id: int) -> dict[int, Letter]:
    query = select(letters.c.user_id, letters.c.letter).where(letters.c.round_id == round_id)
    return {
        row.user_id: Letter(row.letter) for row in db.execute(query.order_by(letters.c.user_id))
    }


def sent(db: Connection, round_id: int, user_id: int, letter: Letter) -> None:
    which = matching(letters, round_id=round_id, user_id=user_id, letter=letter.value)
    db.execute(delete(letters).where(which))


def add_shout(db: Connection, round_id: int, user_id: int, asked_by: int, shout: Shout) -> None:
    key = {"round_id": round_id, "user_id": user_id, "id": asked_by}
    insert_new(db, shouts, {**key, **shout._asdict(), "verdict": shout.verdict.value})


def latest_shouts(db: Connection, round_id: int, user_id: int, limit: int) -> list[Shout]:
    query = select(shouts).where(matching(shouts, round_id=round_id, user_id=user_id))
    rows = db.execute(query.order_by(shouts.c.at.desc(), shouts.c.id.desc()).limit(limit)).all()
    return [Shout(row.at, row.calls, Ruling(row.verdict)) for row in reversed(rows)]
