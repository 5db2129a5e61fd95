"""Queries on true claims. A claim is a win once its window has closed."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, and_, delete, func, select, update

from data.sql import Row, insert_new, matching
from data.tables import cards, players, wins

_WINNER = and_(players.c.round_id == wins.c.round_id, players.c.user_id == wins.c.user_id)
_CARD = and_(*(cards.c[name] == wins.c[name] for name in ("round_id", "user_id", "slot")))


def add(db: Connection, round_id: int, stage: int, user_id: int, slot: int, calls: int) -> bool:
    """False if this player has already claimed this stage."""
    key = {"round_id": round_id, "stage": stage, "user_id": user_id}
    return insert_new(db, wins, {**key, "slot": slot, "calls": calls, "prize": 0})


def of_stage(db: Connection, round_id: int, stage: int) -> Sequence[Row]:
    query = (
        select(wins, players.c.name, cards.c.cells, cards.c.daubs)
        .join_from(wins, players, _WINNER)
        .join(cards, _CARD)
        .where(matching(wins, round_id=round_id, stage=stage))
        .order_by(wins.c.user_id)
    )
    return db.execute(query).all()


def latest_call(db: Connection, round_id: int, before_stage: int) -> int:
    """How many calls had been made when the last settled stage was won."""
    query = select(func.max(wins.c.calls)).where(wins.c.round_id == round_id)
    return db.scalar(query.where(wins.c.stage < before_stage)) or 0


def change(db: Connection, round_id: int, stage: int, user_id: int, **values: Any) -> None:
    which = matching(wins, round_id=round_id, stage=stage, user_id=user_id)
    db.execute(update(wins).where(which), values)


def remove(db: Connection, round_id: int, stage: int, user_id: int) -> None:
    db.execute(delete(wins).where(matching(wins, round_id=round_id, stage=stage, user_id=user_id)))


def standings(db: Connection, round_ids: Sequence[int], limit: int) -> Sequence[Row]:
    won = func.count()
    query = (
        select(
            func.rank().over(order_by=won.desc()).label("rank"),
            func.max(players.c.name).label("name"),
            won.label("wins"),
        )
        .join_from(wins, players, _WINNER)
        .where(wins.c.round_id.in_(round_ids))
        .group_by(wins.c.user_id)
        .order_by(won.desc(), wins.c.user_id)
    )
    return db.execute(query.limit(limit)).all()
