"""Storing seats and cards, and sending each card by DM."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services import outbox
from bot.services.bingo.change import Change
from bot.services.outbox import REPLY_SECONDS, Kinds, SentDM
from data import outbox as posts
from data import seats
from data.database import Connection
from data.seats import CardKey


@dataclass(frozen=True)
class CardDealt:
    kind = "card"
    slot: int


@dataclass(frozen=True)
class CardRetired:
    """What a card's DM becomes when its player leaves or is kicked."""

    kind = "retired card"


CardPost = CardDealt | CardRetired
KINDS = Kinds[CardPost](CardPost)


def store(db: Connection, made: Change, now: float) -> None:
    round_id, redealt = made.round.id, made.every(ev.Redealt)
    left, back = made.every(ev.Left), [event.player for event in made.every(ev.CameBack)]
    seated = [event.player for event in made.every(ev.Seated)]

    spoilt = {CardKey(round_id, e.player.user_id, slot) for e in redealt for slot in e.changed}
    outbox.withdraw(db, _retire(db, made.round, spoilt, now), now)
    given_up = {CardKey(round_id, e.player.user_id, h.slot) for e in left for h in e.player.cards}
    _retire(db, made.round, given_up, now)

    new = {CardKey(round_id, p.user_id, held.slot): held for p in seated for held in p.cards}
    for event in redealt:
        hand = {CardKey(round_id, event.player.user_id, h.slot): h for h in event.player.cards}
        new |= {key: held for key, held in hand.items() if key in spoilt}
    seats.add(db, round_id, seated)
    seats.remove_cards(db, spoilt)
    seats.add_cards(db, new)
    changed = [event.player for event in made.every(ev.PlayerChanged)]
    seats.save(db, round_id, [*changed, *back, *(event.player for event in left)])
    for leaving in left:
        if not leaving.keeps_cards:
            seats.remove(db, round_id, leaving.player.user_id)

    owed = [*new, *(CardKey(round_id, p.user_id, held.slot) for p in back for held in p.cards)]
    # Someone who has just pressed Join is answered first, and then its handler sends their cards.
    due_at = now if made.has(ev.Opened, ev.Edited) else now + REPLY_SECONDS
    outbox.send_dms(db, made.round, [(key.user_id, CardDealt(key.slot)) for key in owed], due_at)


def _retire(
    db: Connection, round_: Round, keys: Collection[CardKey], now: float
) -> list[posts.Post]:
    """Stop sending these cards, and return posts that replace the DMs of those that were sent."""
    if not keys:
        return []
    holders = {key.user_id for key in keys}
    only = holders.pop() if len(holders) == 1 else None
    unsent = posts.find(db, round_.id, [CardDealt.kind], only)
    outbox.withdraw(
        db, [p for p in unsent if (p.subject, p.user_id, p.detail["slot"]) in keys], now
    )
    sent = [dm for dm in seats.dm_cards(db, round_.id, only) if dm.card in keys]
    seats.forget_dms(db, sent)
    dms = (SentDM(dm.card.user_id, dm.channel_id, dm.message_id) for dm in sent)
    return outbox.replace_dms(db, round_, dms, CardRetired(), now)


def stop_sending(db: Connection, refused: posts.Post, now: float) -> None:
    """Drop the rest of a player's cards once one is refused, since refusals can earn a ban."""
    outbox.withdraw(db, posts.find(db, refused.subject, [CardDealt.kind], refused.user_id), now)
