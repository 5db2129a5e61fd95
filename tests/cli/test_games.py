import json
import re

import pytest


@pytest.mark.parametrize(
    ("game", "turn"),
    [
        ("bingo", r"[BINGO]\d\d"),
        ("roulette", r"\d\d?"),
        ("coin", "heads|tails"),
        ("die", "[1-6]"),
        ("craps", r"Game \d+: (win|loss) in \d+ rolls?"),
    ],
)
def test_any_game_plays_and_a_seed_repeats_it(cli, game, turn):
    def play(seed):
        return cli("play", game, "--turns", "20", "--player", "Test", "--seed", seed).stdout

    first, *lines = play("1").splitlines()
    assert first.startswith("Test plays")
    assert sum(bool(re.fullmatch(turn, line)) for line in lines) == 20
    assert play("1") == play("1") != play("2")


def test_a_card_is_shown_after_the_same_calls(cli):
    arguments = ("play", "bingo", "--seed", "1", "--turns")
    assert cli(*arguments, "3").stdout == "Bingo\nI18\nO73\nB09\n"
    plain, shown = cli(*arguments, "30").stdout, cli(*arguments, "30", "--card").stdout
    assert shown.startswith(plain)
    grid = "\n".join(shown.removeprefix(plain).splitlines()[:-1])
    called = {call[1:] for call in plain.split()[1:]}
    assert set(re.findall(r"\[(\d\d)\]", grid)) == called & set(re.findall(r"\d\d", grid))
    assert shown == cli(*arguments, "30", "--card").stdout


def test_the_card_says_which_call_won(cli):
    def verdict(turns):
        arguments = ("play", "bingo", "--card", "--seed", "1", "--turns", str(turns))
        return cli(*arguments).stdout.splitlines()[-1]

    won_at = int(re.search(r"\d+", verdict(75))[0])
    assert verdict(won_at) == f"Bingo! A line on call {won_at}."
    assert verdict(won_at - 1).startswith("No line yet")


def test_craps_asks_how_many_games_until_it_has_a_number(cli):
    text = cli("play", "craps", input="lots\n0\n3\n").stdout
    assert text.count("How many games") == 3
    assert "Game 1000:" in cli("play", "craps", input="1,000\n").stdout
    assert f"Wins: {text.count(': win')} · Losses: {text.count(': loss')}" in text


def test_a_long_run_of_craps_shows_progress_in_place_of_each_game(cli):
    result = cli("play", "craps", "--turns", "20000", "--seed", "1")
    assert "Rolling" in result.stderr
    assert "Game 1" not in result.stdout
    assert "against an exact 49.29% (244/495)" in result.stdout


def test_odds_as_json(cli):
    def odds(*arguments):
        return json.loads(cli("odds", *arguments, "--json").stdout)

    split = {"bet": "split 17/18", "pays": "17:1", "edge": "1/37", "covers": [17, 18]}
    assert odds("roulette", "18/17").items() >= split.items()
    assert odds("craps", "hard", "8").items() >= {"pays": "9:1", "edge": "1/11"}.items()
    line = odds("bingo", "--pattern", "line", "--calls", "20")
    assert (round(line["probability"], 6), round(line["mean_calls"], 4)) == (0.022874, 41.3686)
    ticket = odds("bingo", "two lines", "--layout", "90-ball", "--calls", "70")
    assert round(ticket["probability"], 9) == 0.176529654
    assert odds("bingo", "--layout", "3x3")["calls"] == 20


def test_odds_in_words(cli):
    assert "house edge 1.41% (7/495)" in cli("odds", "craps", "pass").stdout
    assert cli("odds", "bingo", "two", "lines").stdout.startswith("two lines")
    assert "60.8000 calls" in cli("odds", "bingo", "--pattern", "corners").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("odds roulette 37", "no pocket"),
        ("odds craps hard 5", "4, 6, 8 or 10"),
        ("odds bingo --pattern kite", "no pattern"),
        ("odds bingo x --layout 90-ball", "does not fit"),
        ("odds bingo --calls 31 --layout 3x3", "30 balls"),
        ("play bingo --turns 76", "only 75"),
        ("play coin --card", "Only bingo"),
        ("verify abc", "64 hexadecimal digits"),
    ],
)
def test_a_refusal_names_its_cause_and_exits_non_zero(cli, arguments, cause):
    result = cli(*arguments.split())
    assert result.exit_code != 0
    assert cause in result.stderr
