"""Which cards are owed by DM, and where the sent ones are."""

from data import rounds, seats, timers
from data.database import Connection
from data.seats import CardKey
from data.timers import Timer, TimerKind

find = seats.dm_cards


def settle(db: Connection, card: CardKey, channel_id: int | None, message_id: int | None) -> None:
    """Note where a card's DM is or, without a message, that there is none and none is owed."""
    if seats.set_dm(db, card, message_id) and channel_id is not None:
        seats.save_dm_channel(db, card.user_id, channel_id)


def deal_at(db: Connection, round_id: int, due_at: float) -> None:
    """Have the scheduler send the cards that are still owed, if any are."""
    round_ = rounds.get(db, round_id)
    if round_ and not round_.over and find(db, round_id, sent=False):
        timers.put(db, Timer(TimerKind.DEAL, round_id, round_.guild_id, due_at))
    else:
        timers.clear(db, TimerKind.DEAL, round_id)
