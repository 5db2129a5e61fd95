"""Opening a lobby: a new night, or the next round of one."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.catalog import BINGO
from bot.reading.patterns import parse_stages
from bot.reading.stakes import parse_stake
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import Layout, layout_for
from bot.rules.bingo.options import Caller, Daub, Options
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services import saved, server_settings, wallet
from bot.services.bingo.capacity import check_room
from bot.services.bingo.changes import commit
from bot.services.request import AlreadyHandledError, Request
from data import rounds, seats
from data.database import Connection


@dataclass(frozen=True)
class TypedOptions:
    """The options of `/hall open`, as typed."""

    pattern: str | None = None
    pace: int | None = None
    cards: int = 1
    daub: Daub = Daub.MANUAL
    history: bool = True
    phrases: Sequence[str] = ()
    caller: Caller = Caller.BOT
    buyin: str | None = None
    tts: bool = False
    layout: Layout | None = None


def open_lobby(db: Connection, request: Request, guild_name: str, typed: TypedOptions) -> Round:
    settings = server_settings.admit(db, request, BINGO)
    settings.check_host(request)
    pace = settings.pace if typed.pace is None else typed.pace
    server_settings.check_pace(pace)
    layout = layout_for(typed.layout, len(typed.phrases))
    if not 1 <= typed.cards <= layout.most_cards:
        raise RuleError(
            f"In a {layout.name} game each player gets 1 to {layout.most_cards} cards. "
            "Try `cards: 2`."
        )
    if typed.caller is not Caller.BOT and not typed.phrases:
        raise RuleError("Only word bingo can be called by the host. Add `words` or `list`.")
    buyin = 0
    if typed.buyin is not None:
        stake = parse_stake(typed.buyin)
        # A host need not afford a buy-in to set it; `half` and the like are of the host's chips.
        buyin = stake.each(max(wallet.balance(db, request), stake.chips or 0), settings.stake_limit)
    stages = typed.pattern or (layout.patterns[0].name if typed.phrases else layout.usual_stages)
    options = Options(
        layout=layout,
        stages=parse_stages(stages, layout, saved.patterns(db, request.guild_id)),
        cards=typed.cards,
        daub=typed.daub,
        history=typed.history,
        phrases=typed.phrases,
        caller=typed.caller,
        buyin=buyin,
        tts=typed.tts,
    )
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
