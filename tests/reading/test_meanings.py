"""What is typed is read as it was meant, or refused."""

import pytest

from bot.language.catalogues import languages
from bot.reading.bets import parse_bets, parse_craps_bets, parse_roll, parse_stake
from bot.reading.patterns import find_pattern, shape
from bot.reading.translated import in_english, spellings
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.patterns import pattern_key
from bot.rules.errors import RuleError
from bot.rules.message import figure, term


@pytest.mark.parametrize("language", languages().values(), ids=languages())
@pytest.mark.parametrize("n", [1, 999, 1_000, 1_500, 12_345, 100_000, 999_999, 1_000_000])
def test_an_amount_reads_back_as_it_is_shown(language, n):
    for number in (language.say(n), language.say(figure(n, "+,"))):
        for text in (number, f"{number} {language.say(term('stake', 'chips'))}"):
            assert parse_stake(text).chips == n


@pytest.mark.parametrize(
    ("read", "texts"),
    [
        (parse_roll, "1d20 5|8d6 1d4|8d6 d4|1 0d6|d6+1 0|4d6kh 1 2|d% 5|d6+|-d6|11d6+10d4"),
        (parse_craps_bets, "place 1 0|1 2|1-1|hard 1-0|1 two|lay 4, 10|hard 6, 8"),
        (parse_bets, "1,000|1st 1 2|1 7"),
    ],
)
def test_numbers_that_stand_apart_are_never_joined(read, texts):
    for text in texts.split("|"):
        with pytest.raises(RuleError):
            read(text)


def test_bare_numbers_are_place_bets_where_nothing_else_is_meant():
    bets = parse_craps_bets("place 6, 8, field, 5, hop 2 5, 11")
    assert [bet.name for bet in bets] == ["place 6", "place 8", "field", "place 5", "hop 2-5", "yo"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("vier Ecken", "corners"),
        ("2 Reihen", "two lines"),
        ("quine", "line"),
        ("Double quine", "two lines"),
        ("4 esquinas", "corners"),
        ("quina", "line"),
    ],
)
def test_patterns_go_by_their_everyday_names(text, name):
    assert find_pattern(text, CLASSIC).name == name


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_a_letters_shape_reads_back_as_it_is_shown(language):
    assert find_pattern(language.say(shape("x")), CLASSIC).name == "x"


def test_no_spelling_names_two_patterns():
    for own, english in spellings("pattern"):
        assert pattern_key(in_english("pattern", own)) == pattern_key(english)
    assert find_pattern("Vollbild", LAYOUTS["90-ball"]).name == "full house"
