import random
from collections import Counter
from fractions import Fraction

import pytest

from bot.reading.bets import parse_bet, parse_call, parse_craps_bet
from bot.rules import CoinToss, Craps, Dice, RollDie, Roulette
from bot.rules.casino import coin_and_die, roulette
from bot.rules.casino.odds import craps_odds, shooter_odds
from tests.support.rigged import Rigged


@pytest.mark.parametrize(
    ("game", "results"),
    [(Roulette, range(37)), (CoinToss, ["heads", "tails"]), (RollDie, range(1, 7))],
)
def test_a_turn_gives_every_result_and_no_other(game, results):
    player = game(player_name="Test", rng=random.Random(1))
    assert {player.play_a_turn() for _ in range(1000)} == set(map(str, results))
    assert player.player_name == "Test"


def test_dice_start_at_zero_and_are_fair():
    dice = Dice(random.Random(1))
    assert dice.total == 0
    seen = Counter((dice.roll(), dice.faces) for _ in range(36_000))
    assert all(total == sum(faces) for total, faces in seen)
    assert len(seen) == 36
    assert all(880 < times < 1120 for times in seen.values())


@pytest.mark.parametrize(
    ("rolls", "won"),
    [
        ([(3, 4)], True),
        ([(5, 6)], True),
        ([(1, 1)], False),
        ([(1, 2)], False),
        ([(6, 6)], False),
        ([(2, 2), (5, 6), (6, 6), (1, 3)], True),
        ([(5, 5), (4, 4), (3, 4)], False),
    ],
)
def test_a_game_of_craps(rolls, won):
    game = Craps(rng=Rigged(*rolls))
    assert (game.play(), game.won, game.roll_count) == (won, won, len(rolls))
    game.reset()
    assert (game.won, game.roll_count) == (None, 0)


def test_the_shooters_exact_odds():
    assert shooter_odds() == (Fraction(244, 495), Fraction(557, 165))


def test_the_roulette_table_is_whole_and_every_edge_is_the_same():
    assert Counter(bet.pays for bet in roulette.BETS) == {
        35: 37,
        17: 60,
        11: 14,
        8: 23,
        5: 11,
        2: 6,
        1: 6,
    }
    for bet in roulette.BETS:
        assert bet.edge(roulette.POCKETS) == Fraction(1, 37)
        assert parse_bet(bet.name) == bet
        assert bet.pays > 2 or bet.returns("0", 10) == 0
    red = "1 3 5 7 9 12 14 16 18 19 21 23 25 27 30 32 34 36"
    assert parse_bet("red").covers == set(red.split())


def test_the_coin_and_the_die_are_fair():
    assert parse_call("tails").edge(coin_and_die.SIDES) == 0
    for sides in (2, 6, 20):
        assert coin_and_die.guess_bet(2, sides).edge([str(n) for n in range(1, sides + 1)]) == 0


@pytest.mark.parametrize(
    ("bets", "pays", "edge"),
    [
        ("pass, come", "1:1", "7/495"),
        ("don't pass, don't come", "1:1", "3/220"),
        ("odds 4, come odds 10", "2:1", "0"),
        ("odds 5, come odds 9", "3:2", "0"),
        ("odds 6, come odds 8", "6:5", "0"),
        ("lay odds 4, don't come odds 10", "1:2", "0"),
        ("lay odds 5, don't come odds 9", "2:3", "0"),
        ("lay odds 6, don't come odds 8", "5:6", "0"),
        ("place 4, place 10", "9:5", "1/15"),
        ("place 5, place 9", "7:5", "1/25"),
        ("place 6, place 8", "7:6", "1/66"),
        ("field", "1:1, 2:1 on 2, 3:1 on 12", "1/36"),
        ("hard 4, hard 10", "7:1", "1/9"),
        ("hard 6, hard 8", "9:1", "1/11"),
        ("any seven", "4:1", "1/6"),
        ("any craps", "7:1", "1/9"),
        ("3, 11", "15:1", "1/9"),
        ("2, 12", "30:1", "5/36"),
    ],
)
def test_every_craps_edge_comes_from_the_paying_code(bets, pays, edge):
    for bet in bets.split(", "):
        odds = craps_odds(parse_craps_bet(bet))
        assert (str(odds.pays), odds.edge) == (pays, Fraction(edge))
