"""Opening a lobby: a new night, or the next round of one."""

import secrets
from collections.abc import Collection, Sequence

from bot.catalog import BINGO
from bot.rules.bingo import fair
from bot.rules.bingo.options import Options
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services import server_settings
from bot.services.bingo.capacity import check_room
from bot.services.bingo.changes import commit
from bot.services.bingo.choosing import TypedOptions, choose
from bot.services.request import AlreadyHandledError, Request
from data import rounds, seats
from data.database import Connection


def open_lobby(db: Connection, request: Request, guild_name: str, typed: TypedOptions) -> Round:
    settings = server_settings.admit(db, request, BINGO)
    settings.check_host(request)
    options, pace = choose(db, request, typed, Options(), settings.pace)
    return _open(db, request, request.id, guild_name, options, pace)


def _last_round(db: Connection, request: Request, round_id: int) -> Round:
    last = rounds.get(db, round_id)
    if last is None or rounds.of_night(db, last.guild_id, last.night_id)[-1] != last.id:
        raise RuleError("That game is over, and the night has moved on. Try `/hall open`.")
    last.check_control(request.user_id, request.moderator)
    return last


def regulars(db: Connection, request: Request, round_id: int) -> list[int]:
    """Those whom the next round would keep."""
    _last_round(db, request, round_id)
    return [user_id for user_id, _ in seats.active(db, round_id)]


def next_round(
    db: Connection, request: Request, round_id: int, gone: Collection[int] = ()
) -> Round:
    """The same options and new cards. With a buy-in, players take their seats by pressing Join."""
    last = _last_round(db, request, round_id)
    settings = server_settings.admit(db, request, BINGO)
    settings.check_host(request)
    if last.options.buyin:
        settings.check_chips()
        if last.options.buyin > settings.stake_limit:
            raise RuleError("That buy-in is now over this server's limit. Try `/hall open`.")
    staying = [seat for seat in seats.active(db, last.id) if seat[0] not in gone]
    return _open(db, request, last.night_id, last.guild_name, last.options, last.pace, staying)


def _open(
    db: Connection,
    request: Request,
    night_id: int,
    guild_name: str,
    options: Options,
    pace: int,
    regulars: Sequence[tuple[int, str]] = (),
) -> Round:
    round_ = Round(
        id=request.id,
        night_id=night_id,
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        guild_name=guild_name,
        host_id=request.user_id,
        host_name=request.name,
        seed=secrets.token_bytes(fair.SEED_BYTES),
        options=options,
        pace=pace,
    )
    if not rounds.add(db, round_):
        if rounds.get(db, round_.id):
            raise AlreadyHandledError
        raise RuleError(
            "This channel already has a game. Join it with `/card`, or open yours in a thread "
            "or another channel."
        )
    check_room(db, round_, new=True)
    return commit(db, round_, round_.open(request.now, regulars), request.now, request.id).round
