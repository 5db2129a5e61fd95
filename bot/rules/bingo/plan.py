"""A night's plan: its rounds and their prizes, who may play, and how a tied prize is settled."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.rules.bingo.fair import Stream
from bot.rules.bingo.patterns import Pattern
from bot.rules.bingo.wins import Who, Win

MAX_ROUNDS = 12


class Ties(StrEnum):
    SHARE = "share"
    DRAW = "draw"


@dataclass(frozen=True)
class PlannedRound:
    stages: tuple[Pattern, ...]
    prizes: tuple[str, ...]  # one for each stage, and empty where it has none


@dataclass(frozen=True)
class Plan:
    """The rounds around this one, which its own options describe. The names are stored."""

    played: tuple[PlannedRound, ...] = ()
    coming: tuple[PlannedRound, ...] = ()
    role_id: int = 0  # only its holders may join
    winner_role_id: int = 0
    ties: Ties = Ties.SHARE


class MovedPrize(NamedTuple):
    prize: str
    old: Pattern
    new: Pattern | None  # None if it is dropped


def moved_prizes(before: PlannedRound, after: PlannedRound) -> Iterator[MovedPrize]:
    """Yield the prizes that new stages would move or drop.

    The last stage's prize goes to the new last stage, and each of the others keeps its position.
    """
    names = [stage.name for stage in after.stages]
    for at, (old, prize) in enumerate(zip(before.stages, before.prizes, strict=True)):
        last = at == len(before.stages) - 1
        to = -1 if last else at
        # A stage that is only given another pattern is still the same stage.
        swapped = len(names) == len(before.stages) and old.name not in names
        if not prize or swapped:
            continue
        if not last and at >= len(names) - 1:
            yield MovedPrize(prize, old, None)
        elif names[to] != old.name and after.prizes[to] == prize:
            yield MovedPrize(prize, old, after.stages[to])


def in_the_draw(winners: Sequence[Win], have_a_prize: Container[Who]) -> list[Win]:
    """Return the tied winners with no prize yet tonight, or all of them if each has one."""
    return [win for win in winners if win.who not in have_a_prize] or list(winners)


def draw(seed: bytes, stage: int, among: int) -> int:
    """Return the index of whoever gets a tied prize. docs/fairness.md gives the method."""
    return Stream(seed, f"tie:{stage}").below(among)
