"""What a card must cover to win."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from bot.rules.card import CELLS, CENTRE_MASK
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote

MAX_STAGES = 5


@dataclass(frozen=True)
class Pattern:
    """A card wins by covering any one of `shapes`. The first is the one that pictures show."""

    name: str
    about: str
    shapes: tuple[int, ...]

    def missing(self, covered: int) -> int:
        """The fewest cells still needed; 0 is a win."""
        open_cells = ~(covered | CENTRE_MASK)
        return min((shape & open_cells).bit_count() for shape in self.shapes)

    def completed(self, covered: int) -> int:
        """The cells of every finished shape."""
        return _union(s for s in self.shapes if not s & ~(covered | CENTRE_MASK))

    def needed(self, covered: int) -> int:
        """The cells of which any one would finish a shape."""
        gaps = (shape & ~(covered | CENTRE_MASK) for shape in self.shapes)
        return _union(gap for gap in gaps if gap.bit_count() == 1)


def cells_of(mask: int) -> Iterator[int]:
    return (cell for cell in range(CELLS) if mask >> cell & 1)


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _drawn(*pictures: str) -> tuple[int, ...]:
    return tuple(
        sum(1 << cell for cell, mark in enumerate(picture.replace(" ", "")) if mark == "#")
        for picture in pictures
    )


_ROWS = tuple(0b11111 << 5 * row for row in range(5))
_COLUMNS = tuple(_drawn("#...." * 5)[0] << column for column in range(5))
_LINES = _ROWS + _COLUMNS + _drawn("#.... .#... ..#.. ...#. ....#", "....# ...#. ..#.. .#... #....")

PATTERNS = (
    Pattern("line", "any row, column or diagonal", _LINES),
    Pattern("corners", "the four corners", _drawn("#...# ..... ..... ..... #...#")),
    Pattern("x", "both diagonals", _drawn("#...# .#.#. ..#.. .#.#. #...#")),
    Pattern("box", "the outer frame", _drawn("##### #...# #...# #...# #####")),
    Pattern("blackout", "every cell", _drawn("#" * CELLS)),
    Pattern("two lines", "any two lines", tuple(a | b for a, b in combinations(_LINES, 2))),
    Pattern("plus", "the middle row and column", _drawn("..#.. ..#.. ##### ..#.. ..#..")),
    Pattern(
        "postage stamp",
        "four cells in any corner",
        tuple(_drawn("##... ##...")[0] << shift for shift in (3, 0, 15, 18)),
    ),
    Pattern("T", "the top row and middle column", _drawn("##### ..#.. ..#.. ..#.. ..#..")),
    Pattern("L", "the left column and bottom row", _drawn("#.... #.... #.... #.... #####")),
    Pattern("H", "both sides and the middle row", _drawn("#...# #...# ##### #...# #...#")),
    Pattern("Z", "top, bottom and a diagonal", _drawn("##### ...#. ..#.. .#... #####")),
)
LINE = PATTERNS[0]

_OTHER_NAMES = {
    "oneline": "line",
    "fourcorners": "corners",
    "4corners": "corners",
    "frame": "box",
    "fullhouse": "blackout",
    "coverall": "blackout",
    "2lines": "twolines",
    "+": "plus",
    "stamp": "postagestamp",
    **{f"letter{letter}": letter for letter in "xtlhz"},
}


def pattern_key(name: str) -> str:
    """The same for every spelling of one pattern's name."""
    key = re.sub(r"[-_]", "", fold(name))
    return _OTHER_NAMES.get(key, key)


def find_pattern(name: str, saved: Iterable[Pattern] = ()) -> Pattern:
    key = pattern_key(name)
    for pattern in (*PATTERNS, *saved):
        if pattern_key(pattern.name) == key:
            return pattern
    names = ", ".join(f"`{pattern.name}`" for pattern in PATTERNS)
    raise RuleError(f"There is no pattern called {quote(name)}. Try one of {names}.")


def parse_stages(text: str, saved: Iterable[Pattern] = ()) -> tuple[Pattern, ...]:
    """'line, x, blackout' is three stages on the same cards."""
    names = [name for name in re.split(r"[,;]|\bthen\b", text) if name.strip()]
    if not 1 <= len(names) <= MAX_STAGES:
        raise RuleError(f"A game has 1 to {MAX_STAGES} patterns, such as `line, x, blackout`.")
    saved = tuple(saved)
    return tuple(find_pattern(name, saved) for name in names)
