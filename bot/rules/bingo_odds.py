"""Exact chances for a bingo pattern, worked out from the shapes that judge claims."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import perm

from bot.rules.bingo import BALLS
from bot.rules.card import CENTRE_MASK
from bot.rules.patterns import Pattern


@lru_cache(maxsize=64)
def _terms(pattern: Pattern) -> dict[int, int]:
    """Inclusion and exclusion over the shapes: the weight of each number of cells."""
    unions: Counter[int] = Counter()
    for shape in pattern.shapes:
        for union, weight in [(0, -1), *unions.items()]:
            unions[(union | shape) & ~CENTRE_MASK] -= weight
    terms: Counter[int] = Counter()
    for union, weight in unions.items():
        terms[union.bit_count()] += weight
    return dict(terms)


def chance_by(pattern: Pattern, calls: int, balls: int = BALLS) -> Fraction:
    """The chance that one card has the pattern after `calls` calls."""
    terms = _terms(pattern).items()
    return sum((Fraction(w * perm(calls, k), perm(balls, k)) for k, w in terms), Fraction())


@lru_cache(maxsize=32)
def _still_waiting(pattern: Pattern, balls: int) -> tuple[float, ...]:
    return tuple(float(1 - chance_by(pattern, calls, balls)) for calls in range(balls))


def mean_calls(pattern: Pattern, cards: int = 1, balls: int = BALLS) -> float:
    """Mean calls to the first win. Exact for one card; several are taken as independent."""
    return sum(chance**cards for chance in _still_waiting(pattern, balls))
