"""Queries on a round's players and their cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from bot.rules.bingo.card import Card
from bot.rules.bingo.events import Redealt
from bot.rules.bingo.players import Held, Player
from bot.rules.bingo.round import Round
from data.sql import matching, upsert
from data.tables import cards, dm_channels, players

ALL = -1  # the daubs of someone for whom the bot daubs

_HOLDER = and_(players.c.round_id == cards.c.round_id, players.c.user_id == cards.c.user_id)
_FACTS = ("user_id", "name", "seated", "paid", "false_claims", "wait_until", "auto", "quiet")
_EVERYONE = (
    select(*(players.c[name] for name in _FACTS), cards.c.slot, cards.c.cells, cards.c.daubs)
    .join_from(cards, players, _HOLDER)
    .where(cards.c.round_id == bindparam("round_id"))
    .order_by(cards.c.user_id, cards.c.slot)
)
_SOME = _EVERYONE.where(cards.c.user_id.in_(bindparam("user_ids", expanding=True)))
_SOME_LOCKED = _SOME.with_for_update(of=cards)
_SET_DAUBS = (
    update(cards)
    .where(matching(cards, round_id=bindparam("r"), user_id=bindparam("u"), slot=bindparam("s")))
    .values(daubs=bindparam("d"), touched=True)
)


class CardKey(NamedTuple):
    round_id: int
    user_id: int
    slot: int


class CardDM(NamedTuple):
    card: CardKey
    order: int | None  # the interaction that asked for it, while it is owed
    channel_id: int | None
    message_id: int | None


def load(
    db: Connection, round_: Round, user_ids: Collection[int] | None = None, *, lock: bool = False
) -> list[Player]:
    """These players or all, with those who left after the start. `lock` is on their cards."""
    if user_ids is None:
        rows = db.execute(_EVERYONE, {"round_id": round_.id})
    else:
        which = {"round_id": round_.id, "user_ids": list(user_ids)}
        rows = db.execute(_SOME_LOCKED if lock else _SOME, which)
    layout, found = round_.options.layout, []
    for (user_id, name, *facts), hand in groupby(rows.all(), lambda row: row[: len(_FACTS)]):
        held = (Held(s, Card(cells=cells, layout=layout), daubs) for *_, s, cells, daubs in hand)
        found.append(player := Player(user_id, name, tuple(held), *facts))
        if player.auto and round_.options.allows_auto_daub:
            found[-1] = replace(player, cards=tuple(h._replace(daubs=ALL) for h in player.cards))
    return found


def player(db: Connection, round_: Round, user_id: int) -> Player | None:
    return next(iter(load(db, round_, [user_id])), None)


def count(db: Connection, round_id: int, *, left: bool = False) -> int:
    """How many are seated. With `left`, those who have walked out count too."""
    query = select(func.count()).where(players.c.round_id == round_id)
    return db.scalar(query if left else query.where(players.c.seated)) or 0


class Payment(NamedTuple):
    user_id: int
    name: str
    paid: int


def payments(db: Connection, round_id: int) -> list[Payment]:
    query = select(players.c.user_id, players.c.name, players.c.paid).where(
        players.c.round_id == round_id
    )
    return [Payment(*row) for row in db.execute(query)]


def touched(db: Connection, round_id: int) -> set[int]:
    """Those who did something with their cards."""
    return set(
        db.scalars(select(cards.c.user_id).where(cards.c.round_id == round_id, cards.c.touched))
    )


def replace_cards(db: Connection, round_id: int, dealt: Redealt, dm_order: int) -> None:
    """The new ones are owed by DM."""
    key = {"round_id": round_id, "user_id": dealt.user_id}
    db.execute(delete(cards).where(matching(cards, **key), cards.c.slot.in_(dealt.changed)))
    fresh = {**key, "daubs": 0, "touched": False, "dm_order": dm_order}
    if new := [held for held in dealt.cards if held.slot in dealt.changed]:
        db.execute(insert(cards), [{**fresh, "slot": h.slot, "cells": h.card.cells} for h in new])


def add(db: Connection, round_id: int, new: Sequence[Player], dm_order: int) -> None:
    """Seat players, and owe each their cards by DM on behalf of the interaction `dm_order`."""
    key = {"round_id": round_id}
    db.execute(insert(players), [key | {name: getattr(p, name) for name in _FACTS} for p in new])
    fresh = {**key, "daubs": 0, "touched": False, "dm_order": dm_order}
    hands = [
        {**fresh, "user_id": player.user_id, "slot": held.slot, "cells": held.card.cells}
        for player in new
        for held in player.cards
    ]
    db.execute(insert(cards), hands)


def change_player(db: Connection, round_id: int, user_id: int, **values: Any) -> None:
    db.execute(update(players).where(matching(players, round_id=round_id, user_id=user_id)), values)


def change_cards(db: Connection, round_id: int, user_id: int, **values: Any) -> None:
    db.execute(update(cards).where(matching(cards, round_id=round_id, user_id=user_id)), values)


def remove(db: Connection, round_id: int, user_id: int) -> None:
    for table in (cards, players):
        db.execute(delete(table).where(matching(table, round_id=round_id, user_id=user_id)))


def set_daubs(db: Connection, daubs: Mapping[CardKey, int]) -> None:
    db.execute(_SET_DAUBS, [{"r": r, "u": u, "s": s, "d": d} for (r, u, s), d in daubs.items()])


def dm_cards(
    db: Connection, round_id: int, *, sent: bool, user_id: int | None = None
) -> list[CardDM]:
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
    return [
        CardDM(CardKey(round_id, r.user_id, r.slot), r.dm_order, r.channel_id, r.dm_message_id)
        for r in db.execute(query)
    ]


def set_dm(db: Connection, card: CardKey, message_id: int | None) -> bool:
    """False if the card is no longer there."""
    which = matching(cards, **card._asdict())
    values = {"dm_order": None, "dm_message_id": message_id}
    return db.execute(update(cards).where(which), values).rowcount > 0


def save_dm_channel(db: Connection, user_id: int, channel_id: int) -> None:
    upsert(db, dm_channels, {"user_id": user_id, "channel_id": channel_id})


def dm_channel(db: Connection, user_id: int) -> int | None:
    found: int | None = db.scalar(
        select(dm_channels.c.channel_id).where(dm_channels.c.user_id == user_id)
    )
    return found
