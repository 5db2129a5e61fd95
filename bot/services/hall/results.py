"""What a finished stage or round has to show."""

from dataclasses import dataclass

from bot.rules.card import Card
from bot.services.hall.round import Round
from data import rounds, seats, wins
from data.database import Connection

_STANDINGS = 5


@dataclass(frozen=True)
class Winner:
    name: str
    card: Card
    covered: int
    prize: int


@dataclass(frozen=True)
class Result:
    winners: list[Winner]
    calls: int
    practice: bool
    rounds: int  # so far tonight
    standings: list[tuple[int, str, int]]  # rank, name, wins


def result(db: Connection, round_: Round, stage: int) -> Result:
    claims = wins.of_stage(db, round_.id, stage)
    winners = []
    for claim in claims:
        card = Card(cells=claim.cells)
        covered = card.covered(set(round_.called[: claim.calls]))
        winners.append(Winner(claim.name, card, covered, claim.prize))
    night = rounds.of_night(db, round_.guild_id, round_.night_id)
    return Result(
        winners=winners,
        calls=max((claim.calls for claim in claims), default=len(round_.called)),
        practice=not round_.ranked(len(seats.everyone(db, round_.id))),
        rounds=len(night),
        standings=[(r.rank, r.name, r.wins) for r in wins.standings(db, night, _STANDINGS)],
    )
