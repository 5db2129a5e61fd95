"""The one path that every change to a round takes: lock it, decide, save, and publish.

The round's events become rows here, all in one transaction. Once that commits, a `Change` tells
the open cards to catch up, and the timers that it set wake the scheduler.
"""

from collections.abc import Callable, Iterable

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services import records
from bot.services.bingo import dealing, finding, posting, prizes, report_posts, winner_roles
from bot.services.bingo.change import Change
from bot.services.request import Request
from data import chips, roles, rounds, seats, shouts, timers, wins
from data.database import Connection
from data.notices import notify
from data.roles import Role
from data.seats import CardKey

Decide = Callable[[Round], Iterable[ev.Event]]


def change(
    db: Connection, request: Request, round_id: int | None, decide: Decide, *, alone: bool = False
) -> Change:
    """Make a person's move in a running game: this one, or else their channel's.

    A move that concerns them `alone` is made without loading the other players.
    """
    round_ = finding.live(db, round_id or finding.in_channel(db, request.channel_id), lock=True)
    seats.load(db, round_, request.user_id if alone else None)
    return commit(db, round_, decide(round_), request.now, request.id)


def commit(
    db: Connection, round_: Round, decided: Iterable[ev.Event], now: float, asked_by: int = 0
) -> Change:
    """Store what a locked round has decided. `asked_by` is the interaction, if there was one."""
    made = Change(round_, list(decided))
    rounds.save(db, round_)
    dealing.store(db, made, now)
    # A refund needs a unique ledger key. With no interaction, use the time and the round.
    ref = asked_by or int(now * 1e6) + round_.id % 1000
    for event in made.events:
        _store(db, round_, event, now, ref)
    for winners in made.every(ev.WinnersDecided):
        prizes.settle_tie(db, round_, winners.stage)
        winner_roles.settle(db, round_, now, correcting=winners.corrected)
    posting.publish(db, made, now, answered=bool(asked_by))
    if round_.options.crowd_calls:
        report_posts.follow(db, round_, now)
    # Waking early is harmless. A new claim wakes it at once, to check that its maker is a member.
    wake_at = now if round_.claims_open and made.first(ev.Claimed) else round_.due_at
    timers.bring_forward(db, posting.round_timer(round_, wake_at))
    if made.events:
        notify(db, made)
    return made


def _store(db: Connection, round_: Round, event: ev.Event, now: float, ref: int) -> None:
    def move(user_id: int, amount: int, ref: int, reason: str) -> None:
        wallet = chips.Member(round_.guild_id, user_id)
        chips.move(db, wallet, amount, ref=ref, reason=reason, now=now)

    match event:
        case ev.Edited() | ev.Extended():
            rounds.save_options(db, round_)
        case ev.BecameCaller(user_id):
            roles.give(db, round_.id, user_id, "", Role.CALLER)
        case ev.Claimed(win):
            wins.put(db, round_.id, win)
        case ev.WinRemoved(win):
            wins.remove(db, round_.id, win)
        case ev.MarksRejected(user_id, slot, claimed_at):
            seats.reject_card(db, CardKey(round_.id, user_id, slot))
            shouts.reject(db, round_.id, user_id, claimed_at)
        case ev.Scored():
            records.keep_bingo(db, round_, event, now)
        case ev.Charged(user_id, amount):
            move(user_id, -amount, ref, "buy-in")
        case ev.Refunded(user_id, amount):
            move(user_id, amount, ref, "refund")
        case ev.Paid(user_id, amount, stage):
            move(
                user_id,
                amount,
                round_.id,
                "pot returned" if stage is None else f"prize {stage + 1}",
            )
