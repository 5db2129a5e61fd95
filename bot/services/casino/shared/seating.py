"""Loading a shared table and its seats, paying them, and storing it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from bot.rules.casino.shared import Closing, HandT, Payouts, Seat
from bot.rules.casino.shared_craps import DiceHand
from bot.rules.errors import RuleError
from bot.rules.rights import Action, Thing
from bot.services import outbox, records, rights, server_settings
from bot.services.casino import plays
from bot.services.request import Request
from data import bars, chips, shared, timers
from data import plays as stored
from data.database import Connection
from data.shared import SharedTable, StateT
from data.timers import Timer, TimerKind


@dataclass(frozen=True)
class TablePost:
    """A table's one message."""

    kind = "table"
    game: str
    closing: Closing | None = None  # once the table has closed with bets on it


class View(NamedTuple):
    table: SharedTable[Any]
    seats: Sequence[Seat[Any]]
    limit: int  # on a player's bets, or 0 if chips are off


def check(db: Connection, request: Request, action: Action, table: SharedTable[Any]) -> None:
    """Refuse someone who may not do this at a table. Its host is whoever opened it."""
    opening = stored.get(db, table.id)
    thing = Thing(table.channel_id, opening.user_id if opening else 0)
    rights.check(db, request, action, table.guild_id, thing)


def locked(
    db: Connection, request: Request, action: Action, table_id: int, kind: type[StateT]
) -> SharedTable[StateT]:
    table = shared.find(db, id=table_id, lock=True)
    if table is None or not isinstance(table.state, kind):
        raise RuleError("That table has closed, so nothing was bet. `/table` opens another.")
    check(db, request, action, table)
    return cast(SharedTable[StateT], table)


def seat_of(db: Connection, request: Request, table_id: int, hand: type[HandT]) -> Seat[HandT]:
    """Return the player's seat, or a new one at the end of the queue."""
    if found := shared.seats(db, table_id=table_id, user_id=request.user_id):
        return found[0]
    return Seat(table_id, request.user_id, request.guild_id, request.name, request.id, hand())


def queue(db: Connection, table: SharedTable[Any]) -> list[Seat[Any]]:
    """Load a table's seats in their order, with anyone who is barred at the back."""
    seats = shared.seats(db, table_id=table.id)
    barred = bars.among(db, table.guild_id, (seat.user_id for seat in seats))
    for seat in seats:
        seat.barred = seat.user_id in barred
    return sorted(seats, key=lambda seat: seat.barred)


def seats_to_play(db: Connection, table: SharedTable[Any]) -> list[Seat[Any]]:
    """Load a table's seats, ready for results that belong to the present season."""
    seats = queue(db, table)
    season = server_settings.load(db, table.guild_id).season_number
    for seat in seats:
        if isinstance(seat.hand, DiceHand):
            seat.hand.enter_season(season)
    return seats


def pay(db: Connection, table: SharedTable[Any], payouts: Payouts[Any], now: float) -> None:
    """Pay and record the results of any number of turns, in a fixed number of statements."""
    returned: Counter[int] = Counter()
    nets: Counter[int] = Counter()
    scores: list[records.Score] = []
    for seat, outcome in sorted(payouts, key=lambda payout: payout[0].user_id):
        returned[seat.user_id] += outcome.returned
        nets.update(dict(outcome.by_play))
        score = plays.score(seat.user_id, outcome)
        if scores and scores[-1].user_id == seat.user_id and not scores[-1].plays:
            score = replace(score, net=score.net + scores.pop().net)  # one row for a whole game
        scores.append(score)
    reason = f"{table.game} table win {table.state.turn}"
    chips.pay(db, table.guild_id, returned, ref=table.id, reason=reason, now=now)
    stored.add_nets(db, nets)
    records.keep(db, table.guild_id, table.game, now, scores)


def take_turn(
    db: Connection,
    table: SharedTable[Any],
    rule: Callable[[list[Seat[Any]], float], Payouts[Any]],
    now: float,
) -> None:
    """Apply one of the table's rules to its seats, pay them, and store them."""
    seats = seats_to_play(db, table)
    seated = {seat.user_id for seat in seats}
    pay(db, table, rule(seats, now), now)
    shared.save_seats(db, seats)
    shared.unseat(db, table.id, seated - {seat.user_id for seat in seats})


def store(db: Connection, table: SharedTable[Any], now: float) -> None:
    """Save the table, set its timer for its next turn, and have its message redrawn."""
    shared.save(db, table)
    timers.put(db, Timer(TimerKind.TABLE, table.id, table.guild_id, table.state.due_at))
    outbox.redraw(db, table, [TablePost], now)
