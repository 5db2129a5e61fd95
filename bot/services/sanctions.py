"""What an admin can do about one member who cheats."""

from dataclasses import replace

from bot.rules.bingo.events import Adjusted
from bot.services import wallet
from bot.services.bingo import leavers, weekly
from bot.services.bingo.changes import commit
from bot.services.casino import cloth
from bot.services.casino.shared import upkeep as table_upkeep
from bot.services.challenge import upkeep as challenge_upkeep
from bot.services.request import AlreadyHandledError, Request
from data import bars, chips, records, restarts, roles, rounds
from data.database import Connection
from data.roles import Role


def is_barred(db: Connection, request: Request, user_id: int) -> bool:
    return bool(bars.among(db, request.guild_id, [user_id]))


def bar(db: Connection, request: Request, user_id: int) -> None:
    bars.add(db, request.guild_id, user_id)
    for round_id in roles.take_everywhere(db, request.guild_id, user_id, Role.COHOST, Role.INVITED):
        if (round_ := rounds.get(db, round_id, lock=True)) and not round_.over:
            commit(db, round_, [Adjusted()], request.now)  # its lobby names them
    leavers.unseat(db, request.guild_id, user_id, request.now)
    weekly.bar(db, request.guild_id, user_id, request.now)
    _bar_changed(db, request, user_id)


def lift_bar(db: Connection, request: Request, user_id: int) -> None:
    bars.remove(db, request.guild_id, user_id)
    _bar_changed(db, request, user_id)


def _bar_changed(db: Connection, request: Request, user_id: int) -> None:
    table_upkeep.bar_changed(db, request.guild_id, user_id, request.now)
    challenge_upkeep.bar_changed(db, request.guild_id, request.now)


def reset_records(db: Connection, request: Request, user_id: int) -> None:
    records.clear_member(db, request.guild_id, user_id)


def reset_chips(db: Connection, request: Request, user_id: int) -> int:
    """Take down their bets and restore the starting balance. Return the chips still in play."""
    member = request.guild_id, user_id
    balance = chips.balance(db, *member)
    if balance is None:  # they have never played, or have erased their data
        restarts.set_chips(db, *member, wallet.STARTING_CHIPS)
        return 0
    if chips.has_moved(db, *member, request.id, "reset"):
        raise AlreadyHandledError
    them = replace(request, user_id=user_id, name=records.name_of(db, *member) or "")
    cloth.raise_chips(db, them, balance + chips.in_play_of(db, *member))
    wallet.move(db, them, wallet.STARTING_CHIPS - wallet.lock(db, them), "reset")
    return chips.in_play_of(db, *member)
