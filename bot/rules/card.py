"""A 5x5 card. Cells are numbered 0 to 24 in reading order; a set of cells is a bit mask."""

import random
from collections.abc import Callable, Container, Sequence

from bot.rules.bingo import COLUMNS, LETTERS
from bot.rules.errors import RuleError

CELLS = 25
CENTRE = 12
FREE = 0
CENTRE_MASK = 1 << CENTRE

Sample = Callable[[Sequence[int], int], list[int]]


def cell_name(cell: int) -> str:
    """Column letter and row: cell 0 is 'B1'."""
    return f"{LETTERS[cell % 5]}{cell // 5 + 1}"


def deal_numbers(sample: Sample) -> list[int]:
    """Five numbers from each column's range."""
    columns = [sample(column, 5) for column in COLUMNS]
    return [FREE if cell == CENTRE else columns[cell % 5][cell // 5] for cell in range(CELLS)]


def deal_phrases(sample: Sample, phrases: int) -> list[int]:
    """Any 24 of a word list's phrases, which are numbered from 1 like balls."""
    cells = sample(range(1, phrases + 1), CELLS - 1)
    return [*cells[:CENTRE], FREE, *cells[CENTRE:]]


class Card:
    """A random card, or the one given by `cells`: 25 numbers in reading order, 0 in the centre."""

    def __init__(
        self, rng: random.Random | None = None, *, cells: Sequence[int] | None = None
    ) -> None:
        if cells is None:
            cells = deal_numbers((rng or random.SystemRandom()).sample)
        if len(cells) != CELLS or len(set(cells)) != CELLS or cells[CENTRE] != FREE:
            raise RuleError("A card is 24 different numbers around a free centre, written as 0.")
        self.cells = tuple(cells)
        self.daubed: set[int] = set()

    def __contains__(self, number: object) -> bool:
        return number != FREE and number in self.cells

    def daub(self, number: int) -> bool:
        """Mark a number, and say whether the card has it."""
        if number in self:
            self.daubed.add(number)
        return number in self

    def undaub(self, number: int) -> None:
        self.daubed.discard(number)

    def covered(self, numbers: Container[int]) -> int:
        """The mask of cells that hold any of `numbers`, and the free centre."""
        return CENTRE_MASK | sum(1 << cell for cell, n in enumerate(self.cells) if n in numbers)

    def __str__(self) -> str:
        cells = [
            "FREE" if n == FREE else f"[{n:02}]" if n in self.daubed else f" {n:02} "
            for n in self.cells
        ]
        rows = [[f"{letter:^4}" for letter in LETTERS]]
        rows += [cells[start : start + 5] for start in range(0, CELLS, 5)]
        return "\n".join(" ".join(row).rstrip() for row in rows)
