"""Whatever the bot calls a pattern, or gives as an example of a plan, can be typed back."""

import pytest

from bot.language.catalogues import languages
from bot.reading.patterns import find_pattern, parse_rounds, parse_stages, shape
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.patterns import Pattern
from bot.rules.message import Message

each_language = pytest.mark.parametrize("language", languages().values(), ids=languages())


@each_language
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_pattern_by_each_of_its_names(language, layout):
    for pattern in layout.patterns:
        letter = [shape(pattern.name)] if len(pattern.name) == 1 else []
        for shown in (pattern.title, pattern.description, *letter):
            assert parse_stages(language.say(shown), layout) == (pattern,)
    line, house = layout.patterns[0], layout.full_house
    both = f"{language.say(line.description)}, {language.say(house.description)}"
    assert parse_stages(both, layout) == (line, house)


@pytest.mark.parametrize("typed", ["die vier Ecken", "Les quatre coins", "las cuatro esquinas"])
def test_the_four_corners(typed):
    assert find_pattern(typed, CLASSIC).name == "corners"


def test_a_servers_own_name_comes_before_a_description():
    own = Pattern.drawn("Both diagonals", 1, CLASSIC.cell_name)
    assert find_pattern("both diagonals", CLASSIC, {CLASSIC: [own]}) is own


@each_language
@pytest.mark.parametrize(
    ("example", "lead_words"),
    [
        ("line: A mug\ncorners\nline, blackout: Stickers | A hoodie", False),
        ("Such as line: A mug; corners; line, blackout: Stickers | A hoodie", True),
    ],
)
def test_a_plans_example_is_in_its_readers_language(language, example, lead_words):
    text = language.say(Message(example))
    if lead_words:
        text = text.removeprefix("Such ").split(" ", 1)[1]
    stages = [stage for planned in parse_rounds(text, CLASSIC, {}) for stage in planned.stages]
    assert [stage.name for stage in stages] == ["line", "corners", "line", "blackout"]
    assert all(language.say(stage.title) in text for stage in stages)
