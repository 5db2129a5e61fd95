import hmac
import random
import struct
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.reading.patterns import find_pattern
from bot.rules.bingo import layouts
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.odds import chance_by, mean_calls

SEED = bytes(range(32))
TICKET = LAYOUTS["90-ball"]


def column(number):
    return min(number // 10, 8)


def assert_even(counts, cells):
    """A chi-squared test, with room for five standard deviations."""
    expected = counts.total() / cells
    assert len(counts) == cells
    squares = sum((seen - expected) ** 2 / expected for seen in counts.values())
    assert squares < cells - 1 + 5 * (2 * (cells - 1)) ** 0.5


@given(st.binary(min_size=32, max_size=32), st.integers(1, 6))
def test_every_ticket_and_strip_is_legal(seed, held):
    strip = TICKET.deal(seed, 42, 6, 0, any)
    assert sorted(number for ticket in strip for number in ticket) == list(range(1, 91))
    assert TICKET.deal(seed, 42, held, 0, any) == strip[:held]
    for ticket in strip:
        for row in (ticket[:5], ticket[5:10], ticket[10:]):
            assert [column(n) for n in row] == sorted({column(n) for n in row})
        for tens in range(9):
            numbers = [n for n in ticket if column(n) == tens]
            assert 1 <= len(numbers) <= 3
            assert numbers == sorted(numbers)


def test_a_strip_favours_no_number_ticket_or_row():
    homes, squares, shares = Counter(), Counter(), Counter()
    for user_id in range(1200):
        for slot, ticket in enumerate(TICKET.deal(SEED, user_id, 6, 0, any)):
            homes.update((slot, number) for number in ticket)
            squares.update((slot, cell // 5, column(n)) for cell, n in enumerate(ticket))
            shares.update(
                t for t, n in Counter(map(column, ticket)).items() if n == 3 and 0 < t < 8
            )
    assert_even(homes, 6 * 90)
    assert_even(shares, 7)
    for tens in range(9):
        assert_even(Counter({k: n for k, n in squares.items() if k[2] == tens}), 6 * 3)


@pytest.mark.parametrize(("name", "side", "size"), [("4x4", 4, 20), ("3x3", 3, 10)])
def test_a_square_card_takes_each_column_evenly_from_its_range(name, side, size):
    seen = Counter()
    for user_id in range(2000):
        (card,) = LAYOUTS[name].deal(SEED, user_id, 1, 0, any)
        assert len(set(card)) == side * side
        assert all((n - 1) // size == cell % side for cell, n in enumerate(card))
        seen.update(enumerate(card))
    assert_even(seen, side * side * size)


def test_the_deals_are_pinned():
    def first(name, phrases=0):
        return LAYOUTS[name].deal(SEED, 42, 1, phrases, any)[0]

    assert first("4x4") == (8, 33, 47, 63, 13, 24, 56, 76, 5, 30, 50, 64, 14, 21, 54, 61)
    assert first("3x3") == (8, 13, 27, 2, 18, 25, 1, 12, 23)
    assert first("3x3", 12) == (4, 3, 9, 8, 7, 6, 5, 12, 10)
    assert first("90-ball") == (9, 41, 57, 61, 70, 22, 31, 45, 62, 86, 13, 46, 65, 72, 88)


def test_the_method_in_the_docs_gives_the_same_strip():
    """docs/fairness.md, followed step by step with none of the bot's code."""
    blocks = (hmac.digest(SEED, f"strip:42:{n}".encode(), "sha256") for n in count())
    words = (word for block in blocks for word in struct.unpack(">8I", block))

    def below(n):
        return next(word for word in words if word < 2**32 - 2**32 % n) % n

    def shuffled(items):
        return [items.pop(below(len(items))) for _ in range(len(items))]

    while True:
        order = shuffled([0] * 3 + sorted([*range(1, 8)] * 4) + [8] * 5)
        groups = [order[start : start + 6] for start in range(0, 36, 6)]
        if all(group.count(tens) < 3 for group in groups for tens in group):
            break
    balls = [shuffled([n for n in range(1, 91) if column(n) == tens]) for tens in range(9)]
    strip = []
    for group in groups:
        held = [sorted(balls[t].pop(0) for _ in range(1 + group.count(t))) for t in range(9)]
        every = product(*(combinations(range(3), len(numbers)) for numbers in held))
        legal = [way for way in every if set(Counter(sum(way, ())).values()) == {5}]
        way = legal[below(len(legal))]
        placed = zip(sum(way, ()), (n for numbers in held for n in numbers), strict=True)
        strip.append(tuple(number for _, number in sorted(placed)))
    assert TICKET.deal(SEED, 42, 6, 0, any) == strip


def test_a_latecomers_tickets_are_still_one_strip():
    first = TICKET.deal(SEED, 42, 6, 0, any)
    later = TICKET.deal(SEED, 42, 6, 0, lambda ticket: ticket != first[3])
    assert len({number for ticket in later for number in ticket}) == 90
    assert not set(first) & set(later)
    assert len(layouts.deal_strip(random.Random(1).sample)) == 6


@pytest.mark.parametrize(
    ("name", "pattern", "mean", "calls", "chance"),
    [
        ("3x3", "line", "18631/1260", 10, 0.202019370),
        ("3x3", "full house", "279/10", 25, 0.142793988),
        ("4x4", "line", "25524/595", 30, 0.152847576),
        ("4x4", "corners", "324/5", 30, 0.017327609),
        ("4x4", "blackout", "1296/17", 70, 0.091997535),
        ("90-ball", "line", "11375/176", 50, 0.139289864),
        ("90-ball", "two lines", "6825/88", 70, 0.176529654),
        ("90-ball", "blackout", "1365/16", 80, 0.144901674),
    ],
)
def test_the_exact_odds(name, pattern, mean, calls, chance):
    layout = LAYOUTS[name]
    found = find_pattern(pattern, layout)
    assert mean_calls(layout, found) == pytest.approx(float(Fraction(mean)), abs=1e-9)
    assert round(float(chance_by(layout, found, calls)), 9) == chance
