"""Work out the exact chances of a bingo pattern, from the shapes that judge claims."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import perm

from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.patterns import Pattern


@lru_cache(maxsize=64)
def _terms(layout: Layout, pattern: Pattern) -> dict[int, int]:
    """Return the weight of each number of cells, by inclusion and exclusion over the shapes."""
    unions: Counter[int] = Counter()
    for shape in pattern.shapes:
        for union, weight in [(0, -1), *unions.items()]:
            unions[(union | shape) & ~layout.free_mask] -= weight
    terms: Counter[int] = Counter()
    for union, weight in unions.items():
        terms[union.bit_count()] += weight
    return dict(terms)


def chance_by(layout: Layout, pattern: Pattern, calls: int, phrases: int = 0) -> Fraction:
    """Return the chance that one card has the pattern after `calls` calls."""
    terms = _terms(layout, pattern).items()
    balls = phrases or layout.balls
    return sum((Fraction(w * perm(calls, k), perm(balls, k)) for k, w in terms), Fraction())


@lru_cache(maxsize=32)
def _still_waiting(layout: Layout, pattern: Pattern, phrases: int) -> tuple[float, ...]:
    calls = range(phrases or layout.balls)
    return tuple(float(1 - chance_by(layout, pattern, made, phrases)) for made in calls)


def mean_calls(layout: Layout, pattern: Pattern, cards: int = 1, phrases: int = 0) -> float:
    """Return the mean calls to the first win. Several cards are taken as independent."""
    return sum(chance**cards for chance in _still_waiting(layout, pattern, phrases))
