"""Betting at a shared roulette wheel."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.stakes import parse_stake
from bot.rules.casino.bets import Bet
from bot.rules.casino.shared_wheel import SharedWheel, WheelHand
from bot.rules.casino.stakes import Stake
from bot.rules.message import message
from bot.rules.rights import Action
from bot.services import server_settings, wallet
from bot.services.casino import plays
from bot.services.casino.shared import seating
from bot.services.request import Request
from data import chips, shared
from data.database import Connection

GAME = "roulette"


class MyBets(NamedTuple):
    hand: WheelHand
    spins_at: float
    balance: int | None


def look(db: Connection, request: Request, table_id: int) -> MyBets:
    table = seating.locked(db, request, Action.LOOK, table_id, SharedWheel)
    on = server_settings.load(db, table.guild_id).chips
    balance = chips.balance(db, table.guild_id, request.user_id) if on else None
    hand = seating.seat_of(db, request, table_id, WheelHand).hand
    return MyBets(hand, table.state.due_at, balance)


def set_chip(db: Connection, request: Request, table_id: int, size: int) -> int:
    """Choose what the player's buttons bet, and return how much of that the server allows."""
    seating.locked(db, request, Action.PLAY, table_id, SharedWheel)
    seat = seating.seat_of(db, request, table_id, WheelHand)
    rules = server_settings.load(db, request.guild_id)
    seat.hand.chip = size
    shared.save_seat(db, seat)
    return min(size, rules.stake_limit) if rules.chips else 0


def bet(
    db: Connection,
    request: Request,
    table_id: int,
    bets: Sequence[Bet],
    stake_text: str | None,
    by_button: bool = False,
) -> MyBets:
    rules = server_settings.admit(db, request, GAME)
    table = seating.locked(db, request, Action.PLAY, table_id, SharedWheel)
    plays.begin(db, request, GAME)
    seat = seating.seat_of(db, request, table_id, WheelHand)
    stake = None if stake_text is None else parse_stake(stake_text)
    if by_button and rules.chips and seat.hand.chip:
        stake = Stake(min(seat.hand.chip, rules.stake_limit))
    each = plays.afford(db, request, rules, stake, len(bets), seat.hand.at_stake)
    table.state.bet(seat.hand, bets, each, request.id, request.now)
    balance = wallet.move(db, request, -each * len(bets), "roulette bet") if each else None
    plays.complete(db, request, message("{bets}, at a table", bets=plays.staked_on(each, bets)), 0)
    shared.save_seat(db, seat)
    seating.store(db, table, request.now)
    return MyBets(seat.hand, table.state.due_at, balance)
