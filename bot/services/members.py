"""People who have left a server, or come back to it."""

from bot.rules.bingo.moves.seating import depart
from bot.rules.bingo.players import NOBODY
from bot.services.bingo.changes import commit
from bot.services.bingo.finding import cohosts
from data import records, rounds, seats
from data.database import Connection


def unseat(
    db: Connection,
    guild_id: int,
    user_id: int,
    now: float,
    heir_id: int = NOBODY,
    last_round: int = 0,
) -> None:
    """Take someone out of a server's bingo games.

    `last_round` is a finished round that they hosted, and have to give up.
    """
    theirs = {*rounds.live_for_player(db, user_id, left=True), *rounds.live_hosted_by(db, user_id)}
    for round_id in sorted({*theirs, last_round}):
        round_ = rounds.get(db, round_id, lock=True)
        if round_ and round_.guild_id == guild_id:
            decided = depart(seats.load(db, round_), now, user_id, heir_id, cohosts(db, round_id))
            commit(db, round_, decided, now)


def left(
    db: Connection,
    guild_id: int,
    user_id: int,
    now: float,
    heir_id: int = NOBODY,
    last_round: int = 0,
) -> None:
    """Take people who have left a server out of its games and leaderboards."""
    unseat(db, guild_id, user_id, now, heir_id, last_round)
    records.set_away(db, guild_id, [user_id], True)
