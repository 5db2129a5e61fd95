"""What every shared table has: seats, a way to pay them, and a timer."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.errors import RuleError
from bot.services.casino import plays
from bot.services.request import Request
from data import chips, shared, timers
from data import plays as stored
from data.database import Connection
from data.shared import Seat, SharedTable
from data.timers import Timer, TimerKind

IDLE = 10 * 60
REDRAW = 2  # seconds between edits of its message, well inside Discord's five in five
HISTORY = 12


class View(NamedTuple):
    table: SharedTable
    seats: Sequence[Seat]
    closed: bool = False


def locked(db: Connection, table_id: int) -> SharedTable:
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        raise RuleError("That table has closed, so nothing was bet. `/table` opens another.")
    return table


def seat_of(db: Connection, request: Request, table: SharedTable) -> Seat:
    """A newcomer's is at the end of the queue."""
    found = shared.seats(db, table_id=table.id, user_id=request.user_id)
    return (
        found[0]
        if found
        else Seat(table.id, request.user_id, table.guild_id, request.name, request.id)
    )


def sit(db: Connection, request: Request, table_id: int) -> tuple[SharedTable, Seat]:
    table = locked(db, table_id)
    plays.begin(db, request, table.game)
    return table, seat_of(db, request, table)


def pay(
    db: Connection, table: SharedTable, seat: Seat, returned: int, net: int, now: float
) -> None:
    """For this turn. Its net goes to the seat's latest bet, which is the play that stats show."""
    if returned:
        reason = f"{table.game} table win {table.turn}"
        member = chips.Member(table.guild_id, seat.user_id)
        chips.move(db, member, returned, ref=table.id, reason=reason, now=now)
    if net:
        stored.add_net(db, seat.state["play_id"], net)


def remember(table: SharedTable, result: int) -> None:
    table.turn += 1
    table.state["history"] = [*table.state.get("history", ()), result][-HISTORY:]


def store(db: Connection, table: SharedTable, *, changed: bool = True) -> None:
    table.edition += changed
    shared.save(db, table)
    stale = table.edition != table.shown
    due_at = min(table.due_at, table.shown_at + REDRAW) if stale else table.due_at
    timers.put(db, Timer(TimerKind.TABLE, table.id, table.guild_id, due_at))
