"""Joining and leaving a round."""

from dataclasses import dataclass, replace

from bot.rules.bingo.events import Adjusted
from bot.rules.bingo.options import Daub
from bot.rules.bingo.round import Events, Round
from bot.rules.errors import RuleError
from bot.services import languages, wallet
from bot.services.bingo import finding
from bot.services.bingo.cards import NOT_SEATED
from bot.services.bingo.changes import Change, change
from bot.services.request import DM, Request
from data import nights, posts, records, rounds, seats, wins
from data.database import Connection
from data.nights import Role
from data.notices import notify
from data.seats import CardKey
from data.wins import Leader

LOBBY_POST = 1
_STANDINGS = 5


def price(db: Connection, round_id: int, user_id: int) -> int:
    """What joining would cost."""
    round_ = finding.live(db, round_id)
    return round_.owed_by(seats.player(db, round_, user_id))


def join(db: Connection, request: Request, round_id: int) -> Change:
    def decide(round_: Round) -> Events:
        who = request
        if request.guild_id == DM:  # a prompt to pay in. A DM knows no nickname
            name = records.name_of(db, round_.guild_id, request.user_id) or request.name
            who = replace(request, guild_id=round_.guild_id, name=name)
        if who.user_id in nights.with_role(db, round_id, Role.KICKED):
            raise RuleError("The host has unseated you for this night. You can join another.")
        records.save_name(db, who.guild_id, who.user_id, who.name)
        languages.remember(db, who)
        player, seated = seats.player(db, round_, who.user_id), seats.count(db, round_id)
        chips = wallet.lock(db, who) if round_.options.buyin else 0
        with wallet.advising(db, who):
            yield from round_.join(who.now, who.user_id, who.name, player, seated, chips)

    return change(db, request, round_id, decide)


def set_auto_daub(db: Connection, request: Request, round_id: int, on: bool) -> Round:
    round_ = finding.live(db, round_id)
    player = seats.player(db, round_, request.user_id)
    if player is None or not player.seated:
        raise RuleError(NOT_SEATED)
    if not round_.options.allows_auto_daub:
        raise RuleError("In this game only your own daubs count, so I cannot daub for you.")
    if round_.options.daub is Daub.AUTO:
        raise RuleError("I daub for everyone in this game.")
    seats.change_player(db, round_id, request.user_id, auto=on)
    if player.auto and not on:  # what I have daubed stays daubed
        seats.set_daubs(
            db,
            {CardKey(round_id, request.user_id, h.slot): round_.covered(h) for h in player.cards},
        )
    notify(db, Change(round_, [Adjusted()]))
    return round_


def leave(db: Connection, request: Request, round_id: int) -> Change:
    def decide(round_: Round) -> Events:
        return round_.leave(request.now, seats.player(db, round_, request.user_id))

    return change(db, request, round_id, decide)


@dataclass(frozen=True)
class Lobby:
    round: Round
    message_id: int | None
    players: int
    number: int  # which round of the night this is
    missing: list[str]  # those who have yet to pay in, or to pay a raised buy-in
    cohosts: list[str]
    standings: list[Leader]


def lobby(db: Connection, round_id: int) -> Lobby | None:
    round_ = rounds.get(db, round_id)
    if round_ is None:
        return None
    earlier = [
        r for r in rounds.of_night(db, round_.guild_id, round_.night_id, began=True) if r < round_id
    ]
    missing = {}
    if not round_.started:
        missing = nights.with_role(db, round_id, Role.INVITED)
        for user_id, name, paid in seats.payments(db, round_id):
            missing[user_id] = name
            if paid >= round_.options.buyin:
                del missing[user_id]
    return Lobby(
        round_,
        posts.message_id(db, round_id, LOBBY_POST),
        seats.count(db, round_id),
        len(earlier) + 1,
        list(missing.values()),
        [name for user_id, name in finding.cohosts(db, round_id) if user_id != round_.host_id],
        wins.standings(db, earlier, _STANDINGS) if earlier else [],
    )
