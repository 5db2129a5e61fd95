"""One roulette wheel for everyone."""

from typing import NamedTuple

from bot.reading.roulette import MAX_BETS, parse_bets
from bot.reading.stakes import parse_stake
from bot.rules.casino.roulette import BY_NAME, Roulette
from bot.rules.casino.stakes import Stake
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.services import records, server_settings, wallet
from bot.services.casino import plays
from bot.services.casino.shared import seating
from bot.services.request import Request
from data import chips, shared
from data.database import Connection
from data.shared import Seat, SharedTable

GAME = "roulette"
SPIN_AFTER = 30
CHIP = 10  # what a button bets, until its player picks another size


class Hand(NamedTuple):
    table: SharedTable
    seat: Seat
    balance: int | None


def look(db: Connection, request: Request, table_id: int) -> Hand:
    table = seating.locked(db, table_id)
    on = server_settings.load(db, table.guild_id).chips
    balance = chips.balance(db, table.guild_id, request.user_id) if on else None
    return Hand(table, seating.seat_of(db, request, table), balance)


def set_chip(db: Connection, request: Request, table_id: int, size: int) -> None:
    seat = seating.seat_of(db, request, seating.locked(db, table_id))
    seat.state["chip"] = size
    shared.save_seat(db, seat)


def bet(
    db: Connection,
    request: Request,
    table_id: int,
    text: str,
    stake_text: str | None,
    by_button: bool = False,
) -> Hand:
    rules, bets = server_settings.admit(db, request, GAME), parse_bets(text)
    table, seat = seating.sit(db, request, table_id)
    stake = None if stake_text is None else parse_stake(stake_text)
    if by_button and rules.chips and (size := seat.state.get("chip", CHIP)):
        stake = Stake(min(size, rules.stake_limit))
    each = plays.afford(db, request, rules, stake, len(bets), seat.at_stake)
    cloth = seat.state.setdefault("bets", {})
    for placed in bets:
        cloth[placed.name] = cloth.get(placed.name, 0) + each
    if len(cloth) > MAX_BETS:
        raise RuleError("You can have {max_bets} different bets on one spin.", max_bets=MAX_BETS)
    seat.at_stake += each * len(bets)
    seat.state["play_id"] = request.id
    balance = wallet.move(db, request, -each * len(bets), "roulette bet") if each else None
    summary = message("{bets}, at a table", bets=plays.staked_on(each, bets))
    plays.complete(db, request, summary, 0)
    shared.save_seat(db, seat)
    if not table.state.get("live"):
        table.state["live"], table.due_at = True, request.now + SPIN_AFTER
    seating.store(db, table)
    return Hand(table, seat, balance)


def spin(db: Connection, table: SharedTable, seats: list[Seat], now: float) -> None:
    result, scores = Roulette().play_a_turn(), []
    seating.remember(table, int(result))
    table.state["live"], table.due_at = False, now + seating.IDLE
    for seat in sorted(seats, key=lambda seat: seat.user_id):  # the order that wallets lock in
        if not (cloth := seat.state.pop("bets", None)):
            continue
        returned = sum(BY_NAME[name].returns(result, stake) for name, stake in cloth.items())
        net, staked = returned - seat.at_stake, seat.at_stake > 0
        gain = net if staked else sum(BY_NAME[name].returns(result, 1) - 1 for name in cloth)
        seating.pay(db, table, seat, returned, net, now)
        won = gain > 0 if gain else None
        scores.append(records.Score(seat.user_id, won=won, net=net, biggest_win=net, staked=staked))
        seat.at_stake, seat.state["last"] = 0, {"turn": table.turn, "net": net, "won": won}
        shared.save_seat(db, seat)
    records.keep(db, table.guild_id, GAME, now, scores)
