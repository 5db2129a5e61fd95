"""Loading a shared table and its seats, paying them, and storing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from bot.rules.casino.shared import HandT, Payouts, Seat
from bot.rules.errors import RuleError
from bot.services import outbox, records
from bot.services.casino import plays
from bot.services.request import Request
from data import chips, shared, timers
from data import plays as stored
from data.database import Connection
from data.shared import SharedTable, StateT
from data.timers import Timer, TimerKind


@dataclass(frozen=True)
class TablePost:
    """A table's one message."""

    kind = "table"
    game: str


class View(NamedTuple):
    table: SharedTable[Any]
    seats: Sequence[Seat[Any]]


def locked(db: Connection, table_id: int, kind: type[StateT]) -> SharedTable[StateT]:
    table = shared.find(db, id=table_id, lock=True)
    if table is None or not isinstance(table.state, kind):
        raise RuleError("That table has closed, so nothing was bet. `/table` opens another.")
    return cast(SharedTable[StateT], table)


def seat_of(db: Connection, request: Request, table_id: int, hand: type[HandT]) -> Seat[HandT]:
    """Return the player's seat, or a new one at the end of the queue."""
    if found := shared.seats(db, table_id=table_id, user_id=request.user_id):
        return found[0]
    return Seat(table_id, request.user_id, request.guild_id, request.name, request.id, hand())


def take_turn(
    db: Connection,
    table: SharedTable[Any],
    rule: Callable[[list[Seat[Any]], float], Payouts[Any]],
    now: float,
) -> None:
    """Apply one of the table's rules to its seats, pay them, and store them."""
    seats = shared.seats(db, table_id=table.id)
    seated = {seat.user_id for seat in seats}
    # Wallets are always locked in the order of their owners' IDs.
    payouts = sorted(rule(seats, now), key=lambda payout: payout[0].user_id)
    for seat, outcome in payouts:
        if outcome.returned:
            member = chips.Member(table.guild_id, seat.user_id)
            reason = f"{table.game} table win {table.state.turn}"
            chips.move(db, member, outcome.returned, ref=table.id, reason=reason, now=now)
        if outcome.net:
            stored.add_net(db, seat.hand.play_id, outcome.net)
    if scores := [plays.score(seat.user_id, outcome) for seat, outcome in payouts]:
        records.keep(db, table.guild_id, table.game, now, scores)
    for seat in seats:
        shared.save_seat(db, seat)
    for user_id in seated - {seat.user_id for seat in seats}:
        shared.unseat(db, table_id=table.id, user_id=user_id)


def store(db: Connection, table: SharedTable[Any], now: float) -> None:
    """Save the table, set its timer for its next turn, and have its message redrawn."""
    shared.save(db, table)
    timers.put(db, Timer(TimerKind.TABLE, table.id, table.guild_id, table.state.due_at))
    outbox.redraw(db, table, [TablePost], now)
