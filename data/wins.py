"""Queries on true claims. A claim is a win once its window has closed."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, and_, delete, func, select

from bot.rules.bingo.players import PLACED, Claim
from data.sql import matching, upsert
from data.tables import players, wins

_WINNER = and_(players.c.round_id == wins.c.round_id, players.c.user_id == wins.c.user_id)


class Leader(NamedTuple):
    rank: int
    name: str
    wins: int


def of_round(db: Connection, round_id: int) -> list[Claim]:
    query = select(*(wins.c[name] for name in Claim._fields)).where(wins.c.round_id == round_id)
    return [Claim(*row) for row in db.execute(query.order_by(wins.c.stage, wins.c.user_id))]


def put(db: Connection, round_id: int, claim: Claim) -> None:
    upsert(db, wins, {"round_id": round_id, **claim._asdict()})


def remove(db: Connection, round_id: int, claim: Claim) -> None:
    which = matching(wins, round_id=round_id, stage=claim.stage, user_id=claim.user_id)
    db.execute(delete(wins).where(which))


def standings(db: Connection, round_ids: Sequence[int], limit: int) -> list[Leader]:
    won = func.count()
    query = (
        select(
            func.rank().over(order_by=won.desc()).label("rank"),
            func.max(players.c.name).label("name"),
            won.label("wins"),
        )
        .join_from(wins, players, _WINNER)
        .where(wins.c.round_id.in_(round_ids), wins.c.stage != PLACED)
        .group_by(wins.c.user_id)
        .order_by(won.desc(), wins.c.user_id)
    )
    return [Leader(*row) for row in db.execute(query.limit(limit))]


class Win(NamedTuple):
    stage: int
    name: str


def named(db: Connection, round_id: int, stages: int) -> list[Win]:
    """Who won each of a round's first so many stages."""
    query = select(wins.c.stage, players.c.name).join_from(wins, players, _WINNER)
    query = query.where(wins.c.round_id == round_id, wins.c.stage < stages)
    return [Win(*row) for row in db.execute(query.order_by(wins.c.stage, wins.c.user_id))]
