"""A pattern is what a card must cover to win.

Cells count from 0 in reading order, and a set of them is a bit mask.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from bot.rules.message import Message, mark_term, message, term
from bot.rules.text import quote, without_case

_DRAWN = "cells "  # what a drawn pattern's `about` starts with. It is stored.
_SHOWN = mark_term("shape", "the cells shown")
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


@dataclass(frozen=True)
class Pattern:
    """A card wins by covering any one of `shapes`. The first is the one that pictures show."""

    name: str
    about: str
    shapes: tuple[int, ...]

    @classmethod
    def drawn(cls, name: str, shape: int, cell_name: Callable[[int], str]) -> "Pattern":
        """Make a pattern that is described by a list of its cells."""
        return cls(name, _DRAWN + ", ".join(map(cell_name, cells_of(shape))), (shape,))

    @property
    def title(self) -> Message:
        return term("pattern", self.name)

    @property
    def inert_title(self) -> Message | str:
        """Return the title for a reply's text, where a name that someone typed must not format."""
        return quote(self.name) if self.about.startswith(_DRAWN) else self.title

    @property
    def description(self) -> Message:
        if self.about.startswith(_DRAWN):
            return message("the cells {cells}", cells=self.about.removeprefix(_DRAWN))
        return term("shape", self.about)

    @property
    def caption(self) -> Message:
        """Describe the pattern beside its picture, where a list of cells would not fit."""
        return term("shape", _SHOWN if self.about.startswith(_DRAWN) else self.about)

    def missing(self, covered: int) -> int:
        """Return the fewest cells still needed; 0 is a win."""
        open_cells = ~covered
        return min([(shape & open_cells).bit_count() for shape in self.shapes])

    def nearest(self, covered: int) -> int:
        """Return the cells still needed for the shape that lacks fewest."""
        return min((shape & ~covered for shape in self.shapes), key=int.bit_count)

    def completed(self, covered: int) -> int:
        """Return the cells of every finished shape."""
        return _union(shape for shape in self.shapes if not shape & ~covered)

    def needed(self, covered: int) -> int:
        """Return the cells of which any one would finish a shape."""
        gaps = (shape & ~covered for shape in self.shapes)
        return _union(gap for gap in gaps if gap.bit_count() == 1)


def pattern_key(name: str) -> str:
    """Return the key that all spellings of a name share. Saved patterns are stored under it."""
    key = re.sub(r"[-_]", "", without_case(name))
    return _OTHER_NAMES.get(key, key)


def cells_of(mask: int) -> Iterator[int]:
    return (cell for cell in range(mask.bit_length()) if mask >> cell & 1)


def mask_of(cells: Iterable[int]) -> int:
    return _union(1 << cell for cell in cells)


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


def rows_of(rows: int, columns: int) -> tuple[int, ...]:
    return tuple(mask_of(range(row * columns, (row + 1) * columns)) for row in range(rows))


def pairs_of(lines: Iterable[int]) -> tuple[int, ...]:
    return tuple(a | b for a, b in combinations(lines, 2))


def square_patterns(side: int) -> tuple[Pattern, ...]:
    """Return every built-in pattern that a square card of this size has room for."""
    cells, last = side * side, side - 1
    rows = rows_of(side, side)
    columns = tuple(mask_of(range(column, cells, side)) for column in range(side))
    falling = mask_of(range(0, cells, side + 1))
    rising = mask_of(range(last, cells - 1, last))
    lines = (*rows, *columns, falling, rising)
    top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
    across, down = rows[side // 2], columns[side // 2]
    has_middle = side % 2 == 1
    block = mask_of((0, 1, side, side + 1))
    far = side - 2
    stamps = tuple(block << shift for shift in (far, 0, far * side, far * side + far))
    patterns = (
        (
            True,
            mark_term("pattern", "line"),
            mark_term("shape", "any row, column or diagonal"),
            lines,
        ),
        (
            True,
            mark_term("pattern", "corners"),
            mark_term("shape", "the four corners"),
            ((top | bottom) & (left | right),),
        ),
        (True, "x", mark_term("shape", "both diagonals"), (falling | rising,)),
        (
            True,
            mark_term("pattern", "box"),
            mark_term("shape", "the outer frame"),
            (top | bottom | left | right,),
        ),
        (
            True,
            mark_term("pattern", "blackout"),
            mark_term("shape", "every cell, a full house"),
            (_union(rows),),
        ),
        (
            True,
            mark_term("pattern", "two lines"),
            mark_term("shape", "any two lines"),
            pairs_of(lines),
        ),
        (
            has_middle,
            mark_term("pattern", "plus"),
            mark_term("shape", "the middle row and column"),
            (across | down,),
        ),
        (
            side > 3,
            mark_term("pattern", "postage stamp"),
            mark_term("shape", "four cells in any corner"),
            stamps,
        ),
        (has_middle, "T", mark_term("shape", "the top row and middle column"), (top | down,)),
        (True, "L", mark_term("shape", "the left column and bottom row"), (left | bottom,)),
        (
            has_middle,
            "H",
            mark_term("shape", "both sides and the middle row"),
            (left | right | across,),
        ),
        (True, "Z", mark_term("shape", "top, bottom and a diagonal"), (top | rising | bottom,)),
    )
    return tuple(Pattern(name, about, shapes) for fits, name, about, shapes in patterns if fits)
