import hashlib
import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.reading.patterns import find_pattern, parse_stages
from bot.rules import Bingo, Card, Game, Hopper
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.odds import chance_by, mean_calls
from bot.rules.bingo.patterns import cells_of
from bot.rules.errors import RuleError

SEED = bytes(range(32))
LINE = CLASSIC.patterns[0]


def dealt(user_id):
    return Card(cells=CLASSIC.deal(SEED, user_id, 1, 0, any)[0])


def test_game_is_abstract():
    with pytest.raises(TypeError):
        Game("Nothing")
    game = Bingo("Player One")
    assert (game.game_name, game.player_name) == ("Bingo", "Player One")


def test_every_ball_comes_once_under_its_own_letter():
    game = Bingo(rng=random.Random(1))
    calls = [game.play_a_turn() for _ in range(75)]
    assert all(re.fullmatch(r"[BINGO]\d\d", call) for call in calls)
    assert set(calls) == {f"{'BINGO'[(n - 1) // 15]}{n:02}" for n in range(1, 76)}
    assert game.hopper.called == tuple(int(call[1:]) for call in calls)
    with pytest.raises(RuleError, match="All 75 balls"):
        game.play_a_turn()
    game.reset()
    assert len(game.hopper) == 75


def test_a_hopper_resumes_where_it_stopped():
    hopper = Hopper(order=[5, 9, 2], called=[5])
    assert (hopper.draw(), hopper.called, len(hopper)) == (9, (5, 9), 1)
    with pytest.raises(RuleError, match="already"):
        hopper.draw(5)


@given(st.integers(0, 2**32))
def test_cards_take_each_column_from_its_range(seed):
    for card in (Card(random.Random(seed)), dealt(seed)):
        assert card.cells[12] == 0
        assert len(set(card.cells)) == 25
        assert all((n - 1) // 15 == cell % 5 for cell, n in enumerate(card.cells) if cell != 12)
        assert sum(n in card for n in range(76)) == 24


def test_daubs_show_in_the_text_grid():
    card = Card(cells=[0 if c == 12 else c % 5 * 15 + c // 5 + 1 for c in range(25)])
    assert card.daub(16)
    assert not card.daub(15)
    assert str(card).splitlines()[:4] == [
        " B    I    N    G    O",
        " 01  [16]  31   46   61",
        " 02   17   32   47   62",
        " 03   18  FREE  48   63",
    ]
    card.undaub(16)
    assert "[" not in str(card)


@pytest.mark.parametrize(
    ("name", "mean"),
    [("line", 41.3686), ("corners", 60.8), ("x", 67.5556), ("box", 71.5294), ("blackout", 72.96)],
)
def test_mean_calls_match_the_published_figures(name, mean):
    assert round(mean_calls(CLASSIC, find_pattern(name, CLASSIC)), 4) == mean


def test_chances_of_a_line_match_the_published_figures():
    assert chance_by(CLASSIC, LINE, 3) == 0
    assert round(float(chance_by(CLASSIC, LINE, 4)), 8) == 0.00000329
    assert round(float(chance_by(CLASSIC, LINE, 20)), 6) == 0.022874
    assert chance_by(CLASSIC, LINE, 75) == 1


@pytest.mark.parametrize(("cards", "calls", "ties"), [(10, 25, 0.08), (100, 16, 0.17)])
def test_the_claim_check_gives_the_published_game_lengths_and_ties(cards, calls, ties):
    rng = random.Random(7)
    lengths, tied, games = 0, 0, 300
    for _ in range(games):
        hopper, deck = Hopper(rng), [Card(rng) for _ in range(cards)]
        winners = 0
        while not winners:
            ball = hopper.draw()
            called = set(hopper.called)
            winners = sum(ball in c and not LINE.missing(c.covered(called)) for c in deck)
        lengths += len(hopper.called)
        tied += winners > 1
    assert lengths / games == pytest.approx(calls, abs=1.2)
    assert tied / games == pytest.approx(ties, abs=0.05)


def test_the_shapes_are_the_ones_named():
    sizes = {p.name: (len(p.shapes), p.shapes[0].bit_count()) for p in CLASSIC.patterns}
    assert sizes == {
        "line": (12, 5),
        "corners": (1, 4),
        "x": (1, 9),
        "box": (1, 16),
        "blackout": (1, 25),
        "two lines": (66, 10),
        "plus": (1, 9),
        "postage stamp": (4, 4),
        "T": (1, 9),
        "L": (1, 9),
        "H": (1, 13),
        "Z": (1, 13),
    }
    stamps = {tuple(cells_of(shape)) for shape in find_pattern("stamp", CLASSIC).shapes}
    assert stamps == {(0, 1, 5, 6), (3, 4, 8, 9), (15, 16, 20, 21), (18, 19, 23, 24)}


def test_stages_read_as_people_type_them():
    stages = parse_stages(" Two-Lines,X then Full House, ", CLASSIC)
    assert [stage.name for stage in stages] == ["two lines", "x", "blackout"]
    with pytest.raises(RuleError, match="no pattern called `lime`"):
        parse_stages("lime", CLASSIC)
    with pytest.raises(RuleError, match="1 to 5"):
        parse_stages("x," * 6, CLASSIC)


def test_the_fair_draw_is_pinned():
    assert fair.fingerprint(SEED) == hashlib.sha256(SEED).hexdigest()
    assert fair.ball_order(SEED, 75)[:10] == [53, 36, 15, 37, 71, 6, 63, 30, 65, 72]
    assert dealt(42).cells[:10] == (13, 28, 33, 54, 67, 10, 20, 42, 48, 71)
    assert sorted(fair.ball_order(SEED, 75)) == list(range(1, 76))


def test_the_fair_draw_has_no_modulo_bias():
    # Taking a remainder without rejection would put half of these in the lowest third.
    stream = fair.Stream(SEED, "bias")
    thirds = Counter(stream.below(3 << 30) >> 30 for _ in range(3000))
    assert all(900 < seen < 1100 for seen in thirds.values())
