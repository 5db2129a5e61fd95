"""Take someone out of bingo, because they have left, are barred or are erasing their data."""

from bot.rules.bingo.moves import seating
from bot.rules.bingo.round import FORMER_HOST, Round
from bot.services.bingo import finding, prizes, reporting
from bot.services.bingo.changes import commit
from data import roles, rounds, seats, wins
from data.database import Connection
from data.roles import Role


def _rounds_of(db: Connection, user_id: int) -> list[int]:
    playing = rounds.live_for_player(db, user_id, left=True)
    return sorted({*playing, *rounds.nights_hosted_by(db, user_id)})


def _hand_over(db: Connection, round_: Round, user_id: int) -> None:
    """Give a host's night to a co-host. With none, it has no host: a player never inherits it."""
    if round_.host_id == user_id:
        roles.take(db, round_.id, user_id, Role.COHOST)
        round_.host_id, round_.host_name = next(iter(finding.cohosts(db, round_.id)), FORMER_HOST)
        rounds.save(db, round_)


def unseat(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Take someone out of one server's games."""
    for round_id in _rounds_of(db, user_id):
        round_ = rounds.get(db, round_id, lock=True)
        if round_ and round_.guild_id == guild_id:
            _hand_over(db, round_, user_id)
            if not round_.over:
                commit(db, round_, seating.depart(seats.load(db, round_), now, user_id), now)


def forget(db: Connection, user_id: int, now: float) -> None:
    """Take someone out of every game. This comes before their wins lose their ID."""
    for round_id in _rounds_of(db, user_id):
        if round_ := rounds.get(db, round_id, lock=True):
            _hand_over(db, round_, user_id)
            if not round_.over:
                commit(db, round_, seating.forget(seats.load(db, round_), now, user_id), now)
                seats.remove(db, round_id, user_id)
                reporting.advance(db, round_id, now)  # fewer reports may now make a call
    for round_id in wins.rounds_won_by(db, user_id):
        if round_ := rounds.get(db, round_id):
            prizes.remember_winner(db, round_, user_id)
