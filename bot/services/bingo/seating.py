"""Joining and leaving a round."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.rules.bingo import pot
from bot.rules.bingo.events import Adjusted, Events
from bot.rules.bingo.moves import admission, seating
from bot.rules.bingo.options import Daub
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services import languages, wallet
from bot.services.bingo import finding, results
from bot.services.bingo.cards import NOT_SEATED
from bot.services.bingo.change import Change
from bot.services.bingo.changes import change
from bot.services.bingo.results import Leader
from bot.services.request import DM, Request
from data import records, roles, rounds, seats
from data.database import Connection
from data.notices import notify
from data.roles import Role
from data.seats import CardKey


def price(db: Connection, round_id: int, user_id: int) -> int:
    """Return what joining would cost."""
    round_ = finding.live(db, round_id)
    return pot.owed_by(seats.player(db, round_, user_id), round_.options.buyin)


class Seat(Enum):
    """What Join would do for someone."""

    FREE = auto()  # seat them
    OWES = auto()  # take the rest of a raised buy-in
    TAKEN = auto()
    CLOSED = auto()


def seat_of(db: Connection, round_: Round, user_id: int) -> Seat:
    player = seats.player(db, round_, user_id)
    if player and player.seated and not pot.owed_by(player, round_.options.buyin):
        return Seat.TAKEN
    if not round_.open_to_newcomers or finding.kicked(db, round_, [user_id]):
        return Seat.CLOSED
    return Seat.OWES if player and player.seated else Seat.FREE


def join(db: Connection, request: Request, round_id: int, shown: int = 0) -> Change:
    """Seat someone. They are charged only if the button they pressed had `shown` the buy-in."""

    def decide(round_: Round) -> Events:
        who = request
        if request.guild_id == DM:  # a prompt to pay in. A DM knows no nickname
            name = records.name_of(db, round_.guild_id, request.user_id) or request.name
            who = replace(request, guild_id=round_.guild_id, name=name)
        finding.check(db, request, Action.PLAY, round_)
        if finding.kicked(db, round_, [who.user_id]):
            raise RuleError("The host has unseated you for this night. You can join another.")
        admission.check(round_, who.role_ids, by_dm=request.guild_id == DM)
        records.save_name(db, who.guild_id, who.user_id, who.name)
        languages.remember(db, who)
        seats.touch(db, round_id, who.user_id)  # if they had a seat already
        chips = wallet.lock(db, who) if shown else 0
        auto = round_.night_id != round_id and seats.had_auto_daub(
            db, rounds.of_night(db, round_.guild_id, round_.night_id), who.user_id
        )
        with wallet.advising(db, who):
            yield from seating.join(
                round_, who.now, who.user_id, who.name, shown=shown, balance=chips, auto=auto
            )

    return change(db, request, round_id, decide, alone=True)


def set_auto_daub(db: Connection, request: Request, round_id: int, on: bool) -> Round:
    round_ = finding.live(db, round_id, lock=True)
    player = seats.player(db, round_, request.user_id)
    if player is None or not player.seated:
        raise RuleError(NOT_SEATED)
    if not round_.options.allows_auto_daub:
        raise RuleError("In this game only your own daubs count, so I cannot daub for you.")
    if round_.options.daub is Daub.AUTO:
        raise RuleError("I daub for everyone in this game.")
    if player.auto and not on:  # what I have daubed stays daubed
        hand = (held._replace(daubs=round_.judge.covered(held)) for held in player.cards)
        seats.save_marks(db, {CardKey(round_id, player.user_id, held.slot): held for held in hand})
    seats.save(db, round_id, [replace(player, auto=on, absent=False)])
    notify(db, Change(round_, [Adjusted()]))
    return round_


def leave(db: Connection, request: Request, round_id: int) -> Change:
    def decide(round_: Round) -> Events:
        return seating.leave(round_, request.now, request.user_id)

    return change(db, request, round_id, decide, alone=True)


@dataclass(frozen=True)
class Lobby:
    round: Round
    players: int
    number: int  # which round of the night this is
    missing: list[str]  # those who have yet to pay in, or to pay a raised buy-in
    cohosts: list[str]
    standings: list[Leader]
    kept_seats: bool  # the last round's players were dealt in without being asked


def lobby(db: Connection, round_: Round) -> Lobby:
    round_id = round_.id
    earlier = [
        r for r in rounds.of_night(db, round_.guild_id, round_.night_id, began=True) if r < round_id
    ]
    invited, missing = roles.holders(db, round_id, Role.INVITED), {}
    seated = seats.count(db, round_id).seated
    if not round_.started and round_.options.buyin:
        missing = dict(invited)
        for user_id, name, paid in seats.payments(db, round_id):
            missing[user_id] = name
            if paid >= round_.options.buyin:
                del missing[user_id]
    return Lobby(
        round_,
        seated,
        len(earlier) + 1,
        list(missing.values()),
        [name for user_id, name in finding.cohosts(db, round_id) if user_id != round_.host_id],
        results.standings(db, earlier) if earlier else [],
        kept_seats=seated > 0 and not (invited or round_.options.buyin),
    )
