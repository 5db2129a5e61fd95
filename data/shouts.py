"""Queries on every shout of bingo, true or not, which are kept for settling disputes."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from data.sql import insert_new, matching
from data.tables import shouts


class Ruling(StrEnum):
    """How a claim was judged. The values are stored."""

    TRUE = "true"
    FALSE = "false"
    WAITING = "waiting"
    LATE = "late"
    REJECTED = "rejected"


class Shout(NamedTuple):
    at: float
    calls: int
    verdict: Ruling


def add(db: Connection, round_id: int, user_id: int, asked_by: int, shout: Shout) -> None:
    key = {"round_id": round_id, "user_id": user_id, "id": asked_by}
    insert_new(db, shouts, {**key, **shout._asdict(), "verdict": shout.verdict.value})


def reject(db: Connection, round_id: int, user_id: int, at: float) -> None:
    which = matching(shouts, round_id=round_id, user_id=user_id, at=at, verdict=Ruling.TRUE.value)
    db.execute(update(shouts).where(which), {"verdict": Ruling.REJECTED.value})


def latest(db: Connection, round_id: int, user_id: int, limit: int) -> list[Shout]:
    query = select(shouts).where(matching(shouts, round_id=round_id, user_id=user_id))
    rows = db.execute(query.order_by(shouts.c.at.desc(), shouts.c.id.desc()).limit(limit)).all()
    return [Shout(row.at, row.calls, Ruling(row.verdict)) for row in reversed(rows)]
