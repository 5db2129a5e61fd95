"""Which cards are owed by DM, and where the sent ones are."""

from data import seats
from data.database import Connection
from data.seats import CardKey

find = seats.dm_cards


def settle(db: Connection, card: CardKey, channel_id: int | None, message_id: int | None) -> None:
    """Note where a card's DM is or, without a message, that there is none and none is owed."""
    if seats.set_dm(db, card, message_id) and channel_id is not None:
        seats.save_dm_channel(db, card.user_id, channel_id)
