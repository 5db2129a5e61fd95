"""A bingo card, and the hopper that balls are drawn from."""

import random
import re
from collections.abc import Container, Sequence
from itertools import compress

from bot.rules.bingo.layouts import CLASSIC, FREE, Layout
from bot.rules.bingo.patterns import pattern_key
from bot.rules.errors import HopperEmptyError, RuleError
from bot.rules.game import Game
from bot.rules.message import Message

_CALL = re.compile(r"([A-Z]?)[ -]?([0-9]{1,4})")


class Card:
    """A card is random unless `cells` gives its numbers, in reading order and with 0 for free."""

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

    def _number(self, call: object) -> int:
        """Return the number in a call such as 'B03'. A number stands for itself."""
        if isinstance(call, int):
            return call
        layout = self.layout
        match = _CALL.fullmatch(str(call).strip().upper())
        if not match or not 1 <= int(match[2]) <= layout.balls:
            calls = f"{layout.ball_name(1)} to {layout.ball_name(layout.balls)}"
            raise RuleError(Message(f"{call!r} is not a call. They run from {calls}."))
        letter, number = match[1], int(match[2])
        name = layout.ball_name(number)
        if not name.startswith(letter):
            raise RuleError(Message(f"{call!r} is not a call: {number} is called as {name!r}."))
        return number

    def __contains__(self, call: object) -> bool:
        number = self._number(call)
        return number != FREE and number in self.cells

    def daub(self, number: int | str) -> bool:
        """Mark a number or a call such as 'B03', and say whether the card has it."""
        number = self._number(number)
        if number in self:
            self.daubed.add(number)
        return number in self

    def undaub(self, number: int | str) -> None:
        self.daubed.discard(self._number(number))

    def has_bingo(self, pattern: str = "line") -> bool:
        """Return whether the daubs complete the built-in pattern that has this name."""
        key = pattern_key(pattern)
        for each in self.layout.patterns:
            if pattern_key(each.name) == key:
                return each.missing(self.covered(self.daubed)) == 0
        names = ", ".join(each.name for each in self.layout.patterns)
        problem = f"A {self.layout.name} card has no pattern called {pattern!r}."
        raise RuleError(Message(f"{problem} Try one of: {names}."))

    def covered(self, numbers: Container[int]) -> int:
        """Return the mask of cells that hold any of `numbers`, and the free cell."""
        held = compress(self.layout.cell_masks, map(numbers.__contains__, self.cells))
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


class Hopper:
    """A hopper gives each ball once, and remembers the order.

    `order` fixes the sequence in place of a shuffle, and `called` resumes a game under way.
    """

    def __init__(
        self,
        rng: random.Random | None = None,
        *,
        order: Sequence[int] | None = None,
        called: Sequence[int] = (),
    ) -> None:
        if order is None:
            order = (rng or random.SystemRandom()).sample(
                range(1, CLASSIC.balls + 1), CLASSIC.balls
            )
        gone = set(called)
        self._called = list(called)
        self._waiting = [ball for ball in order if ball not in gone]

    @property
    def called(self) -> tuple[int, ...]:
        """Return the balls called so far, first to last."""
        return tuple(self._called)

    def __len__(self) -> int:
        """Return how many balls are still to come."""
        return len(self._waiting)

    def draw(self, ball: int | None = None) -> int:
        """Call the next ball, or the one asked for."""
        if not self._waiting:
            raise HopperEmptyError("All {balls} balls have been called.", balls=len(self._called))
        if ball is None:
            ball = self._waiting[0]
        elif ball not in self._waiting:
            raise RuleError("That one has already been called.")
        self._waiting.remove(ball)
        self._called.append(ball)
        return ball


class Bingo(Game):
    """Each turn calls one ball, such as 'B07'. No ball comes twice until `reset()`."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Bingo", player_name, rng)
        self.reset()

    def reset(self) -> None:
        self.hopper = Hopper(self.rng)

    def play_a_turn(self) -> str:
        return CLASSIC.ball_name(self.hopper.draw())
