"""Which cards are owed by DM, and where the sent ones are."""

from dataclasses import dataclass

from bot.services.hall.cards import CardKey
from data import seats
from data.database import Connection


@dataclass(frozen=True)
class CardDM:
    card: CardKey
    order: int | None  # the interaction that asked for it, while it is owed
    channel_id: int | None
    message_id: int | None


def find(db: Connection, round_id: int, *, sent: bool, user_id: int | None = None) -> list[CardDM]:
    return [
        CardDM(CardKey(round_id, r.user_id, r.slot), r.dm_order, r.channel_id, r.dm_message_id)
        for r in seats.dm_cards(db, round_id, sent=sent, user_id=user_id)
    ]


def settle(db: Connection, card: CardKey, channel_id: int | None, message_id: int | None) -> None:
    """Note where a card's DM is or, without a message, that there is none and none is owed."""
    if seats.set_dm(db, *card, message_id) and channel_id is not None:
        seats.save_dm_channel(db, card.user_id, channel_id)
