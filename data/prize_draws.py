"""Queries on the draws that settle tied prizes."""

from collections.abc import Sequence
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


def history(db: Connection, round_id: int, stage: int) -> list[Draw]:
    """Return the draws for one prize, oldest first. The last is the one in force."""
    which = matching(prize_draws, round_id=round_id, stage=stage)
    row = db.execute(select(prize_draws).where(which)).first()
    return [*(Draw(*each) for each in row.earlier), Draw(row.among, row.winner)] if row else []


def put(db: Connection, round_id: int, stage: int, draws: Sequence[Draw]) -> None:
    *earlier, latest = draws
    row = {"earlier": [list(each) for each in earlier], **latest._asdict()}
    upsert(db, prize_draws, {"round_id": round_id, "stage": stage, **row})


def remove(db: Connection, round_id: int, stage: int) -> None:
    db.execute(delete(prize_draws).where(matching(prize_draws, round_id=round_id, stage=stage)))
