"""Queries on the draws that settle tied prizes."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from data.sql import matching, upsert
from data.tables import prize_draws


class Draw(NamedTuple):
    among: list[int]  # the numbers of the wins that were in it, in order
    winner: int


def of_round(db: Connection, round_id: int) -> dict[int, Draw]:
    """Return a round's draws, by stage."""
    query = select(*prize_draws.c["stage", "among", "winner"])
    rows = db.execute(query.where(prize_draws.c.round_id == round_id))
    return {stage: Draw(among, winner) for stage, among, winner in rows}


def put(db: Connection, round_id: int, stage: int, draw: Draw) -> None:
    upsert(db, prize_draws, {"round_id": round_id, "stage": stage, **draw._asdict()})


def remove(db: Connection, round_id: int, stage: int) -> None:
    db.execute(delete(prize_draws).where(matching(prize_draws, round_id=round_id, stage=stage)))
