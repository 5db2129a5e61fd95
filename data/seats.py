"""Queries on a round's players and their cards."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from data.sql import Row, Values, matching, upsert
from data.tables import cards, dm_channels, players

_HOLDER = and_(players.c.round_id == cards.c.round_id, players.c.user_id == cards.c.user_id)
_IN_PLAY = (
    select(cards.c.user_id, cards.c.slot, cards.c.cells, cards.c.daubs)
    .join(players, _HOLDER)
    .where(cards.c.round_id == bindparam("round_id"), players.c.seated)
    .order_by(cards.c.user_id, cards.c.slot)
)
_HELD_BY = _IN_PLAY.where(cards.c.user_id.in_(bindparam("user_ids", expanding=True)))
_HELD_BY_LOCKED = _HELD_BY.with_for_update(of=cards)
_SET_DAUBS = (
    update(cards)
    .where(matching(cards, round_id=bindparam("r"), user_id=bindparam("u"), slot=bindparam("s")))
    .values(daubs=bindparam("d"), touched=True)
)


def player(db: Connection, round_id: int, user_id: int) -> Row | None:
    which = matching(players, round_id=round_id, user_id=user_id)
    return db.execute(select(players).where(which)).first()


def everyone(db: Connection, round_id: int) -> Sequence[Row]:
    """The round's players, with those who left after it started."""
    query = select(players).where(players.c.round_id == round_id).order_by(players.c.user_id)
    return db.execute(query).all()


def seated(db: Connection, round_id: int) -> int:
    query = select(func.count()).where(players.c.round_id == round_id, players.c.seated)
    return db.scalar(query) or 0


def active(db: Connection, round_id: int) -> Sequence[Row]:
    """The seated players who did something with their cards."""
    touched = select(cards.c.slot).where(_HOLDER, cards.c.touched).exists()
    query = select(players).where(players.c.round_id == round_id, players.c.seated, touched)
    return db.execute(query).all()


def add(db: Connection, new_players: Sequence[Values], new_cards: Sequence[Values]) -> None:
    fresh_player = {"seated": True, "false_claims": 0, "wait_until": 0}
    db.execute(insert(players), [{**fresh_player, **row} for row in new_players])
    db.execute(insert(cards), [{"daubs": 0, "touched": False, **row} for row in new_cards])


def change_player(db: Connection, round_id: int, user_id: int, **values: Any) -> None:
    db.execute(update(players).where(matching(players, round_id=round_id, user_id=user_id)), values)


def change_cards(db: Connection, round_id: int, user_id: int, **values: Any) -> None:
    db.execute(update(cards).where(matching(cards, round_id=round_id, user_id=user_id)), values)


def remove(db: Connection, round_id: int, user_id: int) -> None:
    for table in (cards, players):
        db.execute(delete(table).where(matching(table, round_id=round_id, user_id=user_id)))


def cards_in_play(db: Connection, round_id: int) -> Sequence[Row]:
    return db.execute(_IN_PLAY, {"round_id": round_id}).all()


def cards_held_by(
    db: Connection, round_id: int, user_ids: Collection[int], *, lock: bool = False
) -> Sequence[Row]:
    query = _HELD_BY_LOCKED if lock else _HELD_BY
    return db.execute(query, {"round_id": round_id, "user_ids": list(user_ids)}).all()


def set_daubs(db: Connection, round_id: int, daubs: dict[tuple[int, int], int]) -> None:
    """`daubs` maps a player and slot to that card's new mask."""
    rows = [
        {"r": round_id, "u": user, "s": slot, "d": mask} for (user, slot), mask in daubs.items()
    ]
    db.execute(_SET_DAUBS, rows)


def dm_cards(
    db: Connection, round_id: int, *, sent: bool, user_id: int | None = None
) -> Sequence[Row]:
    """The cards in play whose DM was sent, or those whose DM is owed."""
    query = (
        select(
            cards.c.user_id,
            cards.c.slot,
            cards.c.dm_order,
            cards.c.dm_message_id,
            dm_channels.c.channel_id,
        )
        .join_from(cards, players, _HOLDER)
        .outerjoin(dm_channels, dm_channels.c.user_id == cards.c.user_id)
        .where(cards.c.round_id == round_id, players.c.seated)
        .where((cards.c.dm_message_id if sent else cards.c.dm_order).is_not(None))
        .order_by(cards.c.user_id, cards.c.slot)
    )
    if user_id is not None:
        query = query.where(cards.c.user_id == user_id)
    return db.execute(query).all()


def set_dm(db: Connection, round_id: int, user_id: int, slot: int, message_id: int | None) -> bool:
    """False if the card is no longer there."""
    which = matching(cards, round_id=round_id, user_id=user_id, slot=slot)
    values = {"dm_order": None, "dm_message_id": message_id}
    return db.execute(update(cards).where(which), values).rowcount > 0


def save_dm_channel(db: Connection, user_id: int, channel_id: int) -> None:
    upsert(db, dm_channels, {"user_id": user_id, "channel_id": channel_id})
