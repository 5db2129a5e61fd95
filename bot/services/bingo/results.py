"""What a finished stage or round has to show."""

from dataclasses import dataclass

from bot.rules.bingo.card import Card
from bot.rules.bingo.round import Round
from data import rounds, seats, wins
from data.database import Connection
from data.wins import Leader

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
    standings: list[Leader]


def result(db: Connection, round_: Round, stage: int) -> Result:
    claims = round_.claims_of(stage)
    players = {p.user_id: p for p in seats.load(db, round_, [claim.user_id for claim in claims])}
    winners = []
    for claim in claims:
        player = players[claim.user_id]
        card = player.cards[claim.slot].card
        covered = card.covered(set(round_.called[: claim.calls]))
        winners.append(Winner(player.name, card, covered, claim.prize))
    night = rounds.of_night(db, round_.guild_id, round_.night_id)
    return Result(
        winners=winners,
        calls=max((claim.calls for claim in claims), default=len(round_.called)),
        practice=not round_.ranked(seats.count(db, round_.id, left=True)),
        rounds=len(night),
        standings=wins.standings(db, night, _STANDINGS),
    )
