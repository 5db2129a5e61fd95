from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading import bets
from bot.reading.bets import parse_call, parse_craps_bet, parse_stake
from bot.rules.casino.bets import MAX_STAKE
from bot.rules.casino.roulette import BETS
from bot.rules.errors import RuleError

STRANGE = ["", " ", "9" * 6000, "1," * 3000, "1e999999", "nan", "inf", "0x10", "²", "1//0", "\0"]


@pytest.mark.parametrize(
    ("spellings", "chips"),
    [
        ("250| 250 |+250|250 chips|0250", 250),
        ("1,000|1k|1 K|1 000|1_000|1.000|1’000|1.000,00|1,000.00|$1.000|1k jetons", 1000),
        ("1.5k|1,500|.0015m|1,5k|1.500|1,5k Chips", 1500),
        ("all|ALL|all in|100%|max| Max ", 4001),
        ("half|50%|50 %", 2000),
        ("25%|25,0 %", 1000),
        ("33.333%|33,333%", 1333),
        ("1 ficha|1 jeton|1 Chip", 1),
    ],
)
def test_stakes_read_as_people_type_them(spellings, chips):
    assert {parse_stake(text).each(4001) for text in spellings.split("|")} == {chips}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "at least 1"),
        ("-1", "at least 1"),
        ("0%", "at least 1"),
        ("1,5", "whole number"),
        ("1.500k", "two ways"),
        ("1,000k", "two ways"),
        ("1000.000", "two ways"),
        ("1,000,0", "two ways"),
        ("1,0000", "two ways"),
        ("0,500", "two ways"),
        ("1,000%", "two ways"),
        ("1 0", "not an amount"),
        ("2.5", "whole number"),
        ("101%", "100%"),
        ("1,000,001", "limit"),
    ],
)
def test_a_refused_stake_is_told_why(text, cause):
    with pytest.raises(RuleError, match=cause):
        parse_stake(text)


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        ("red| RED |r", "red"),
        ("0|zero|straight 0", "0"),
        ("1-18|low|1 to 18|1 – 18", "low"),
        ("1st12|1st 12|first dozen|1-12|dozen 1", "1st dozen"),
        ("2nd dozen|2nd12|13-24", "2nd dozen"),
        ("3rd column|col3|Column 3|third col", "3rd column"),
        ("17/18|18/17|17-18|split 17 18|17 / 18", "split 17/18"),
        ("16-18|16/17/18|street 17", "street 16-18"),
        ("0/2/3|trio 0-2-3", "trio 0/2/3"),
        ("20/21/17/18|corner 17-18-20-21", "corner 17/18/20/21"),
        ("first four|0/1/2/3|0-3", "first four"),
        ("16-21|six line 16-21", "six line 16-21"),
    ],
)
def test_roulette_bets_read_as_people_type_them(spellings, name):
    assert {bets.parse_bet(text).name for text in spellings.split("|")} == {name}


@pytest.mark.parametrize("text", ["37", "00", "3/4", "17/17", "1st", "2-4", "17 18", "split 17"])
def test_what_is_not_on_the_roulette_table_is_refused(text):
    with pytest.raises(RuleError):
        bets.parse_bet(text)


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        ("pass|Pass Line|pass-line bet", "pass"),
        ("don't pass|dont pass|DON’T PASS|do not pass", "don't pass"),
        ("hard 8|hard8|hard eight|8 hard|hardway 8", "hard 8"),
        ("yo|11|eleven|yo-leven", "yo"),
        ("place 6|6|place the six", "place 6"),
        ("any 7|seven|big red", "any seven"),
    ],
)
def test_craps_bets_read_as_people_type_them(spellings, name):
    assert {parse_craps_bet(text).name for text in spellings.split("|")} == {name}


@pytest.mark.parametrize("parse", [parse_stake, bets.parse_bets, parse_craps_bet, parse_call])
def test_huge_or_strange_input_gets_a_short_refusal(parse):
    for text in STRANGE:
        with pytest.raises(RuleError) as refusal:
            parse(text)
        assert len(str(refusal.value)) < 200


def typed(words):
    pieces = st.sampled_from([*words.split(), *"0123456789 ,.-/%٣"])
    return st.text(max_size=40) | st.lists(pieces, max_size=7).map("".join)


@settings(max_examples=500)
@given(typed("k m all half max e + _"), st.integers(0, 10**13), st.integers(1, 40))
def test_any_stake_is_refused_or_affordable(text, balance, bets):
    with suppress(RuleError):
        assert bets <= parse_stake(text).each(balance, bets=bets) * bets <= min(balance, MAX_STAKE)


@settings(max_examples=500)
@given(typed("red 1st dozen col split street corner line to hard place odds dont come pass yo"))
def test_any_bet_is_refused_or_real(text):
    with suppress(RuleError):
        assert set(bets.parse_bets(text)) <= set(BETS)
    try:
        bet = parse_craps_bet(text)
    except RuleError:
        return
    assert parse_craps_bet(bet.name) == bet
