"""The one path that every change to a round takes: lock it, decide, save, and publish.

The round's events become rows here, all in one transaction. Once that commits, a `Change` tells
the cards and the lobby to catch up, and the timer that it set wakes the scheduler.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services import records
from bot.services.bingo import finding
from bot.services.request import Request
from bot.services.scheduler import TAKE_UP_AFTER
from data import chips, nights, posts, rounds, seats, timers, wins
from data.database import Connection
from data.notices import notify
from data.seats import CardDM
from data.timers import Timer, TimerKind

# The command's own reply is the lobby. If that never arrives, the outbox posts one after this.
_REPLY_SECONDS = 5

E = TypeVar("E", bound=ev.Event)
Decide = Callable[[Round], Iterable[ev.Event]]


@dataclass(frozen=True)
class Change:
    round: Round
    events: list[ev.Event]

    def first(self, kind: type[E]) -> E | None:
        return next(iter(self.every(kind)), None)

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@dataclass(frozen=True)
class Withdrawn:
    """A notice of DMs whose cards are no longer in play."""

    cards: list[CardDM]


def change(db: Connection, request: Request, round_id: int | None, decide: Decide) -> Change:
    """Something that a person does in a running game: this one, or else their channel's."""
    round_ = finding.live(db, round_id or finding.in_channel(db, request.channel_id), lock=True)
    return commit(db, round_, decide(round_), request.now, request.id)


def commit(
    db: Connection, round_: Round, decided: Iterable[ev.Event], now: float, asked_by: int = 0
) -> Change:
    """Store what a locked round has decided. `asked_by` is the interaction, if there was one."""
    made = Change(round_, list(decided))
    # With no interaction to key a refund or a DM on, the time and the round will do.
    answered, asked_by = bool(asked_by), asked_by or int(now * 1e6) + round_.id % 1000
    rounds.save(db, round_)
    if seated := [event.player for event in made.every(ev.Seated)]:
        seats.add(db, round_.id, seated, asked_by)
    # Someone who has just pressed Join is sent their cards by its handler.
    if (seated and made.first(ev.Opened)) or made.first(ev.Told) or made.first(ev.Redealt):
        timers.put(db, Timer(TimerKind.DEAL, round_.id, round_.guild_id, now))
    for event in made.events:
        _store(db, made, event, now, asked_by)
    if made.first(ev.News):
        wake_at = now + _REPLY_SECONDS if made.first(ev.Opened) and answered else now
        timers.put(db, round_timer(round_, wake_at))
    elif not round_.over:
        # Waking early is harmless, and an earlier time may stand for a post that is waiting.
        timers.bring_forward(db, round_timer(round_, round_.due_at))
    if made.events:
        notify(db, made)
    return made


def round_timer(round_: Round, wake_at: float) -> Timer:
    return Timer(TimerKind.ROUND, round_.id, round_.guild_id, wake_at)


def _store(db: Connection, made: Change, event: ev.Event, now: float, asked_by: int) -> None:
    round_ = made.round
    match event:
        case ev.Undone() | ev.ClaimRejected():
            voided = [e.claim.user_id for e in made.every(ev.ClaimVoided) if not e.promoted]
            posts.add(db, round_.id, event, voided)
        case ev.CardShown():
            shown = made.events[next(n for n, e in enumerate(made.events) if e is event) - 1]
            assert isinstance(shown, ev.Claimed)
            posts.add(db, round_.id, event, [shown.claim.user_id])
        case ev.News():
            posts.add(db, round_.id, event)
        case ev.Left(user_id, keeps_cards=True):
            seats.change_player(db, round_.id, user_id, seated=False)
        case ev.Left(user_id):
            seats.remove(db, round_.id, user_id)
        case ev.CameBack(user_id):
            seats.change_player(db, round_.id, user_id, seated=True)
            seats.change_cards(db, round_.id, user_id, dm_order=asked_by)
        case ev.Redealt(user_id, changed=changed):
            sent = seats.dm_cards(db, round_.id, sent=True, user_id=user_id)
            notify(db, Withdrawn([dm for dm in sent if dm.card.slot in changed]))
            seats.replace_cards(db, round_.id, event, asked_by)
        case ev.PaidUp(user_id, paid):
            seats.change_player(db, round_.id, user_id, paid=paid)
        case ev.Told(user_id, letter):
            nights.write_to(db, round_.id, user_id, letter)
        case ev.Edited():
            rounds.save_options(db, round_)
        case ev.Claimed(claim):
            wins.put(db, round_.id, claim)
        case ev.ClaimVoided(claim):
            wins.remove(db, round_.id, claim)
        case ev.FalseClaim(user_id, so_far, wait_until):
            seats.change_player(db, round_.id, user_id, false_claims=so_far, wait_until=wait_until)
        case ev.Finished(reason) if reason.lost_channel:
            timers.put(db, Timer(TimerKind.APOLOGY, round_.id, round_.guild_id, now))
        case ev.Finished():
            timers.put(db, Timer(TimerKind.TIDY, round_.id, round_.guild_id, now + TAKE_UP_AFTER))
        case ev.Scored():
            records.keep_bingo(db, round_, event, now)
        case ev.Charged(user_id, amount):
            chips.move(
                db,
                chips.Member(round_.guild_id, user_id),
                -amount,
                ref=asked_by,
                reason="buy-in",
                now=now,
            )
        case ev.Refunded(user_id, amount):
            chips.move(
                db,
                chips.Member(round_.guild_id, user_id),
                amount,
                ref=asked_by,
                reason="refund",
                now=now,
            )
        case ev.Paid(user_id, amount, stage):
            why = "pot returned" if stage is None else f"prize {stage + 1}"
            chips.move(
                db,
                chips.Member(round_.guild_id, user_id),
                amount,
                ref=round_.id,
                reason=why,
                now=now,
            )
