import random
from collections.abc import Container, Sequence

from bot.rules.bingo.layouts import CLASSIC, FREE, Layout
from bot.rules.errors import RuleError
from bot.rules.message import Message


class Card:
    """A random card, or the one given by `cells`: its numbers in reading order, 0 where free."""

    def __init__(
        self,
        rng: random.Random | None = None,
        *,
        cells: Sequence[int] | None = None,
        layout: Layout = CLASSIC,
    ) -> None:
        if cells is None:
            cells = layout.draw_cells((rng or random.SystemRandom()).sample)
        free = cells.index(FREE) if FREE in cells else None
        if not len(cells) == len(set(cells)) == layout.cells or free != layout.free:
            shape = "" if layout.free is None else " around a free centre, written as 0"
            raise RuleError(Message(f"A card is {layout.squares} different numbers{shape}."))
        self.layout = layout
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
        """The mask of cells that hold any of `numbers`, and the free cell."""
        held = [1 << cell for cell, number in enumerate(self.cells) if number in numbers]
        return self.layout.free_mask | sum(held)

    def __str__(self) -> str:
        layout = self.layout
        rows = [["  . "] * len(layout.ranges) for _ in range(layout.rows)]
        for cell, n in enumerate(self.cells):
            row, column = layout.place(cell, n)
            face = f"[{n:02}]" if n in self.daubed else f" {n:02} "
            rows[row][column] = "FREE" if n == FREE else face
        if layout.lettered:
            rows.insert(0, [f"{letter:^4}" for letter in layout.letters])
        return "\n".join(" ".join(row).rstrip() for row in rows)
