"""Move chips outside a game. They are nobody's winnings."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.reading.bets import parse_stake
from bot.rules.casino.bets import MAX_STAKE
from bot.rules.errors import RuleError
from bot.services import room, server_settings, wallet
from bot.services.casino import tables
from bot.services.request import AlreadyHandledError, Request
from data import chips
from data.database import Connection
from data.room import Rows


class ChipGrant(NamedTuple):
    change: int  # negative for a fine
    taken_down: int = 0  # in bets, to pay a fine
    unpaid: int = 0


def _check_new(db: Connection, request: Request, reason: str) -> None:
    if chips.has_moved(db, request.guild_id, request.user_id, request.id, reason):
        raise AlreadyHandledError


def _move_once(db: Connection, request: Request, amount: int, reason: str) -> None:
    _check_new(db, request, reason)
    wallet.move(db, request, amount, reason)


def give(db: Connection, request: Request, user_id: int, name: str, typed: str) -> int:
    settings = server_settings.load(db, request.guild_id)
    stake = parse_stake(typed)
    settings.check_chips()
    for each in (request.user_id, user_id):
        server_settings.check_not_barred(db, request.guild_id, each)
    if not settings.gifts:
        raise RuleError("This server has switched gifts of chips off.")
    if user_id == request.user_id:
        raise RuleError("Those chips are yours already. Pick someone else.")
    room.check_rows(db, request.guild_id, Rows.PLAYS)
    other = replace(request, user_id=user_id, name=name)
    in_order = sorted((request, other), key=lambda who: who.user_id)  # or two gifts could deadlock
    balances = {who.user_id: wallet.lock(db, who) for who in in_order}
    with wallet.advising(db, request):
        amount = stake.each(balances[request.user_id])
    _move_once(db, request, -amount, "gift given")
    wallet.move(db, other, amount, "gift received")
    return amount


def grant(db: Connection, request: Request, user_id: int, name: str, typed: str) -> ChipGrant:
    """Grant chips, or fine them if the amount is negative."""
    server_settings.load(db, request.guild_id).check_chips()
    fine = typed.strip().startswith(("-", "−"))
    amount = None
    with suppress(RuleError):  # its advice is for stakes
        amount = parse_stake(typed.strip()[fine:]).chips
    if amount is None:
        raise RuleError(
            "A grant is 1 to {max_stake} chips, such as `500`, or `-500` for a fine.",
            max_stake=MAX_STAKE,
        )
    other = replace(request, user_id=user_id, name=name)
    if fine:
        return _fine(db, other, amount)
    server_settings.check_not_barred(db, request.guild_id, user_id)
    room.check_rows(db, request.guild_id, Rows.PLAYS)
    wallet.lock(db, other)
    _move_once(db, other, amount, "grant")
    return ChipGrant(amount)


def _fine(db: Connection, fined: Request, amount: int) -> ChipGrant:
    _check_new(db, fined, "fine")
    taken_down = tables.raise_chips(db, fined, amount)
    taken = min(amount, wallet.lock(db, fined))
    if not taken:
        if chips.in_play_of(db, fined.guild_id, fined.user_id):
            raise RuleError(
                "All their chips are in a pot, or on bets that cannot come down. Try again after "
                "that game."
            )
        raise RuleError("They have no chips to take.")
    _move_once(db, fined, -taken, "fine")
    return ChipGrant(-taken, taken_down, amount - taken)
