"""Opening a lobby: a new night, or the next round of one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules import fair
from bot.rules.errors import RuleError
from bot.rules.patterns import parse_stages
from bot.rules.stakes import parse_stake
from bot.services import house, shelf, wallet
from bot.services.hall import round as stored
from bot.services.hall import seating
from bot.services.hall.host import check_control
from bot.services.hall.round import Options, Round
from bot.services.request import AlreadyHandledError, Request
from data import rounds, seats
from data.database import Connection

MAX_CARDS = 4
# The command's own reply is the lobby. If that never arrives, the caller posts one after this.
_REPLY_SECONDS = 5


@dataclass(frozen=True)
class Wishes:
    """The options of `/hall open`, as typed."""

    pattern: str = "line"
    pace: int | None = None
    cards: int = 1
    daub: str = "manual"
    history: bool = True
    phrases: Sequence[str] = ()
    host_calls: bool = False
    buyin: str | None = None
    tts: bool = False


def open_lobby(db: Connection, request: Request, guild_name: str, wishes: Wishes) -> Round:
    rules = house.admit(db, request, "bingo")
    rules.check_host(request)
    pace = rules.pace if wishes.pace is None else wishes.pace
    house.check_pace(pace)
    if not 1 <= wishes.cards <= MAX_CARDS:
        raise RuleError(f"Each player gets 1 to {MAX_CARDS} cards. Try `cards: 2`.")
    if wishes.host_calls and not wishes.phrases:
        raise RuleError("Only word bingo can be called by the host. Add `words` or `list`.")
    buyin = 0
    if wishes.buyin is not None:
        stake = parse_stake(wishes.buyin)
        # A host need not afford a buy-in to set it; `half` and the like are of the host's chips.
        buyin = stake.each(max(wallet.balance(db, request), stake.chips or 0), rules.stake_limit)
    options = Options(
        stages=parse_stages(wishes.pattern, shelf.patterns(db, request.guild_id)),
        cards=wishes.cards,
        daub=wishes.daub,
        history=wishes.history,
        phrases=wishes.phrases,
        host_calls=wishes.host_calls,
        buyin=buyin,
        tts=wishes.tts,
    )
    return _open(db, request, request.id, guild_name, options, pace)


def next_round(db: Connection, request: Request, round_id: int) -> Round:
    """The same options and new cards. With a buy-in, players take their seats by pressing Join."""
    last = stored.find(db, round_id)
    if last is None or rounds.of_night(db, last.guild_id, last.night_id)[-1] != last.id:
        raise RuleError("That game is over, and the night has moved on. Try `/hall open`.")
    check_control(request, last)
    rules = house.admit(db, request, "bingo")
    rules.check_host(request)
    if last.options.buyin:
        rules.check_chips()
        if last.options.buyin > rules.stake_limit:
            raise RuleError("That buy-in is now over this server's limit. Try `/hall open`.")
    round_ = _open(db, request, last.night_id, last.guild_name, last.options, last.pace)
    if not last.options.buyin:
        seating.deal(db, round_, {p.user_id: p.name for p in seats.active(db, last.id)}, request.id)
    return round_


def _open(
    db: Connection, request: Request, night_id: int, guild_name: str, options: Options, pace: int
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
    if not stored.add(db, round_):
        if stored.find(db, round_.id):
            raise AlreadyHandledError
        raise RuleError(
            "This channel already has a game. Join it with `/card`, or open yours in a thread "
            "or another channel."
        )
    round_.restart_timer(request.now)
    round_.announce(db, "lobby", request.now + _REPLY_SECONDS)
    stored.save(db, round_)
    return round_
