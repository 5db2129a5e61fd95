"""Joining and leaving a round."""

from dataclasses import dataclass

from bot.rules.bingo.round import Events, Round
from bot.services import wallet
from bot.services.bingo import finding
from bot.services.bingo.changes import Change, change
from bot.services.request import Request
from data import posts, records, rounds, seats
from data.database import Connection

LOBBY_POST = 1


def price(db: Connection, round_id: int, user_id: int) -> int:
    """What joining would cost. Someone who left after the start has paid already."""
    round_ = finding.live(db, round_id)
    return 0 if seats.player(db, round_, user_id) else round_.options.buyin


def join(db: Connection, request: Request, round_id: int) -> Change:
    def decide(round_: Round) -> Events:
        records.save_name(db, request.guild_id, request.user_id, request.name)
        player, seated = seats.player(db, round_, request.user_id), seats.count(db, round_id)
        chips = wallet.lock(db, request) if round_.options.buyin else 0
        return round_.join(request.now, request.user_id, request.name, player, seated, chips)

    return change(db, request, round_id, decide)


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
    invited: int  # players from the last round, who have to pay in again


def lobby(db: Connection, round_id: int) -> Lobby | None:
    round_ = rounds.get(db, round_id)
    if round_ is None:
        return None
    earlier = [r for r in rounds.of_night(db, round_.guild_id, round_.night_id) if r < round_id]
    invited = len(seats.active(db, earlier[-1])) if earlier and round_.options.buyin else 0
    message_id = posts.message_id(db, round_id, LOBBY_POST)
    return Lobby(round_, message_id, seats.count(db, round_id), len(earlier) + 1, invited)
