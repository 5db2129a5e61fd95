"""Betting and shooting at a shared craps table."""

from collections.abc import Collection
from typing import NamedTuple

from bot.rules.casino.craps_table import CrapsTable
from bot.rules.casino.shared import Seat
from bot.rules.casino.shared_craps import DiceHand, SharedDice
from bot.rules.rights import Action
from bot.services import server_settings
from bot.services.casino import craps, plays
from bot.services.casino.craps import GAME, News
from bot.services.casino.shared import seating
from bot.services.request import Request
from data import chips, shared
from data.database import Connection
from data.shared import SharedTable


class MyBets(NamedTuple):
    table_id: int
    table: CrapsTable
    news: News


def _sit(
    db: Connection, request: Request, action: Action, table_id: int
) -> tuple[SharedTable[SharedDice], Seat[DiceHand]]:
    table = seating.locked(db, request, action, table_id, SharedDice)
    plays.begin(db, request, GAME)
    return table, seating.seat_of(db, request, table_id, DiceHand)


def _save(
    db: Connection, table: SharedTable[SharedDice], seat: Seat[DiceHand], news: News, now: float
) -> MyBets:
    shared.save_seat(db, seat)
    seating.store(db, table, now)
    if seat.hand.at_stake or news.taken_down:
        news.balance = chips.balance(db, table.guild_id, seat.user_id)
    return MyBets(table.id, seat.hand.at(table.state.game), news)


def _last_result(hand: DiceHand) -> News:
    return News(settled=hand.last.settled if hand.last else ())


def look(db: Connection, request: Request, table_id: int) -> MyBets:
    table = seating.locked(db, request, Action.LOOK, table_id, SharedDice)
    hand = seating.seat_of(db, request, table_id, DiceHand).hand
    return MyBets(table_id, hand.at(table.state.game), _last_result(hand))


def bet(
    db: Connection, request: Request, table_id: int, text: str | None, stake: str | None
) -> MyBets:
    table, seat = _sit(db, request, Action.PLAY, table_id)
    new = craps.read_bets(db, request, seat.hand, text, stake)
    placed = table.state.bet(seat.hand, new, request.id, request.now)
    craps.charge(db, request, placed)
    return _save(db, table, seat, News(placed), request.now)


def take_down(db: Connection, request: Request, table_id: int, names: Collection[str]) -> MyBets:
    table, seat = _sit(db, request, Action.LOOK, table_id)  # a bar keeps nobody from their chips
    taken_down = seat.hand.at(table.state.game).take_down(names)
    craps.refund(db, request, taken_down)
    return _save(db, table, seat, News(taken_down=taken_down), request.now)


def set_working(db: Connection, request: Request, table_id: int, on: bool) -> MyBets:
    table, seat = _sit(db, request, Action.PLAY, table_id)
    seat.hand.working = on
    return _save(db, table, seat, _last_result(seat.hand), request.now)


def shoot(db: Connection, request: Request, table_id: int, turn: int) -> None:
    table = seating.locked(db, request, Action.PLAY, table_id, SharedDice)
    if not shared.has_stakes(db, table_id):
        server_settings.load(db, table.guild_id).check_on(GAME)
    seating.take_turn(
        db,
        table,
        lambda seats, now: table.state.shoot(seats, request.user_id, turn, now),
        request.now,
    )
    seating.store(db, table, request.now)
