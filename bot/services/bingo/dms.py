"""Which cards are owed by DM, and where the sent ones are."""

from collections.abc import Collection, Mapping

from bot.rules.bingo.events import Letter, LetterUndelivered
from bot.services.bingo.seating import LOBBY_POST
from data import nights, posts, rounds, seats, timers
from data.database import Connection
from data.seats import CardKey
from data.timers import Timer, TimerKind

find = seats.dm_cards


def settle(db: Connection, card: CardKey, channel_id: int | None, message_id: int | None) -> None:
    """Note where a card's DM is or, without a message, that there is none and none is owed."""
    if seats.set_dm(db, card, message_id) and channel_id is not None:
        seats.save_dm_channel(db, card.user_id, channel_id)


def lose(db: Connection, card: CardKey, message_id: int) -> None:
    """That DM is gone. A card that has been dealt again since is still owed, or has another."""
    sent = find(db, card.round_id, sent=True, user_id=card.user_id)
    if any((dm.card, dm.message_id) == (card, message_id) for dm in sent):
        seats.set_dm(db, card, None)


def deal_at(db: Connection, round_id: int, due_at: float) -> None:
    """Have the scheduler send the cards and letters that are still owed, if any are."""
    round_ = rounds.get(db, round_id)
    cards = round_ and not round_.over and find(db, round_id, sent=False)
    if round_ and (cards or nights.unsent(db, round_id)):
        timers.put(db, Timer(TimerKind.DEAL, round_id, round_.guild_id, due_at))
    else:
        timers.clear(db, TimerKind.DEAL, round_id)


def settle_letters(
    db: Connection, round_id: int, done: Mapping[int, Letter], closed: Collection[int], now: float
) -> None:
    """Those whose DMs are `closed` are told in the channel instead."""
    round_ = rounds.get(db, round_id, lock=True)
    for user_id, letter in done.items():
        nights.sent(db, round_id, user_id, letter)
    for letter in {done[user_id] for user_id in closed} if round_ and not round_.over else ():
        assert round_ is not None
        posts.add(db, round_id, LetterUndelivered(letter), [u for u in closed if done[u] is letter])
        if posts.message_id(db, round_id, LOBBY_POST):  # else it follows the lobby
            timers.put(db, Timer(TimerKind.ROUND, round_id, round_.guild_id, now))
