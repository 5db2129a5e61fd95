"""The public card, and the page that teaches it."""

import doctest
import re
from pathlib import Path
from random import Random

import pytest

from bot.reading.patterns import find_pattern
from bot.rules import Bingo, Card
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.patterns import cells_of
from bot.rules.errors import RuleError

PAGE = Path(__file__).parents[2] / "docs" / "using-the-rules.md"
CELLS = [0 if cell == 12 else cell % 5 * 15 + cell // 5 + 1 for cell in range(25)]


def test_the_examples_in_the_docs_run():
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, PAGE.name, str(PAGE), 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted > 10
    assert not failed


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_pattern_wins_on_its_last_daub(layout):
    for name in [*(pattern.name for pattern in layout.patterns), "full house", "Two-Lines"]:
        for shape in find_pattern(name, layout).shapes:
            card = Card(Random(1), layout=layout)
            *others, last = [card.cells[cell] for cell in cells_of(shape & ~layout.free_mask)]
            for number in others:
                card.daub(number)
            assert not card.has_bingo(name)
            assert card.daub(layout.ball_name(last))
            assert card.has_bingo(name)


def test_an_unknown_pattern_names_the_real_ones():
    with pytest.raises(RuleError, match=r"no pattern called 'kite'.*line, corners"):
        Card().has_bingo("kite")
    with pytest.raises(RuleError, match="90-ball card has no pattern called 'x'"):
        Card(layout=LAYOUTS["90-ball"]).has_bingo("x")


@pytest.mark.parametrize("call", ["B03", "b3", "B-3", " B 03 ", "3", 3])
def test_a_call_stands_for_its_number(call):
    card = Card(cells=CELLS)
    assert call in card
    assert card.daub(call)
    assert card.daubed == {3}
    card.undaub(call)
    assert not card.daubed


def test_the_games_own_calls_daub_a_card():
    card, game = Card(cells=CELLS), Bingo(rng=Random(1))
    assert sum(card.daub(game.play_a_turn()) for _ in range(CLASSIC.balls)) == 24
    assert card.has_bingo()


@pytest.mark.parametrize("call", ["G03", "X3", "B0", "O76", "", "three", "B03 I16", None, 2.5])
@pytest.mark.parametrize("use", [Card.daub, Card.undaub, Card.__contains__])
def test_a_call_that_cannot_be_is_refused(use, call):
    with pytest.raises(RuleError, match="is not a call"):
        use(Card(cells=CELLS), call)
