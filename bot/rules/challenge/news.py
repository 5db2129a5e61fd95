"""What the channel hears of: the facts that follow from the standings."""

from enum import IntEnum
from typing import NamedTuple

from bot.rules.challenge.scoring import Standings


class Feat(IntEnum):
    """What a team has done, with the biggest news first. The values are stored."""

    LEAD = 0
    BOARD = 1
    LINE = 2
    SQUARE = 3


class Fact(NamedTuple):
    feat: Feat
    team: int
    which: int = 0  # the line, the square, or how often the team has now taken the lead


def facts(standings: Standings) -> set[Fact]:
    found: set[Fact] = set()
    for score in standings.ranked:
        if not score.done:
            continue
        found.update(Fact(Feat.SQUARE, score.team, square) for square in score.done)
        found.update(Fact(Feat.LINE, score.team, line) for line in score.lines)
        found.update(Fact(Feat.LEAD, score.team, time + 1) for time in range(score.leads))
        if standings.is_full(score):
            found.add(Fact(Feat.BOARD, score.team))
    return found


def worth_telling(fact: Fact, standings: Standings) -> bool:
    """Say whether a fact is news. A lead is news only while it lasts, and with a rival."""
    if fact.feat is not Feat.LEAD:
        return True
    leader = standings.winner
    latest = leader is not None and (leader.team, leader.leads) == (fact.team, fact.which)
    return latest and len(standings.ranked) > 1
