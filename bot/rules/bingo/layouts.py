"""The kinds of card. Nothing else knows a card's size, its balls or its free cell."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bot.rules.bingo.fair import Stream
from bot.rules.bingo.patterns import Pattern, square_patterns

FREE = 0  # what the free cell holds in place of a number
# Late in a game nearly every card has a line, and at the very end all of them do.
_SPARE_CARDS = 1_000

Cells = tuple[int, ...]
Sample = Callable[[Sequence[int], int], list[int]]


def _even_ranges(columns: int, size: int) -> tuple[range, ...]:
    return tuple(range(n * size + 1, (n + 1) * size + 1) for n in range(columns))


@dataclass(frozen=True, eq=False)
class Layout:
    """A grid of cells, each column dealt from its own range of balls.

    A word game uses the same grid, with its phrases numbered from 1 in place of balls.
    """

    name: str  # as people type it, and as it is stored
    rows: int
    letters: str  # one for each column of cells
    ranges: tuple[range, ...]  # the balls of each printed column
    patterns: tuple[Pattern, ...]  # a line comes first
    usual_stages: str = "line"  # with numbers; words play for a line
    lettered: bool = False  # whether a ball is called with its column's letter
    free: int | None = None
    most_cards: int = 4
    takes_words: bool = True

    @cached_property
    def columns(self) -> int:
        return len(self.letters)

    @cached_property
    def cells(self) -> int:
        return self.rows * self.columns

    @cached_property
    def free_mask(self) -> int:
        return 0 if self.free is None else 1 << self.free

    @property
    def squares(self) -> int:
        """How many numbers or phrases a card holds."""
        return self.cells - self.free_mask.bit_count()

    @property
    def balls(self) -> int:
        return self.ranges[-1][-1]

    def column_of(self, ball: int) -> int:
        return next(column for column, balls in enumerate(self.ranges) if ball in balls)

    def ball_name(self, ball: int) -> str:
        """7 is 'B07' where balls have letters, and '7' elsewhere."""
        return f"{self.letters[self.column_of(ball)]}{ball:02}" if self.lettered else str(ball)

    def cell_name(self, cell: int) -> str:
        """Column letter and row, such as 'B1'."""
        return f"{self.letters[cell % self.columns]}{cell // self.columns + 1}"

    def place(self, cell: int, number: int) -> tuple[int, int]:
        """The row and printed column of a cell that holds this number."""
        return divmod(cell, self.columns)

    def draw_cells(self, sample: Sample, phrases: int = 0) -> Cells:
        """One card, from any source of chance."""
        if phrases:
            drawn = iter(sample(range(1, phrases + 1), self.squares))
            return tuple(FREE if cell == self.free else next(drawn) for cell in range(self.cells))
        columns = [sample(balls, self.rows) for balls in self.ranges]
        return tuple(
            FREE if cell == self.free else columns[cell % self.columns][cell // self.columns]
            for cell in range(self.cells)
        )

    def deal(
        self, seed: bytes, user_id: int, cards: int, phrases: int, usable: Callable[[Cells], bool]
    ) -> list[Cells] | None:
        """A player's cards, by docs/fairness.md's method. None if no `usable` ones turn up."""

        def spares(slot: int) -> Iterator[Cells]:
            stream = Stream(seed, f"card:{user_id}:{slot}")
            while True:
                yield self.draw_cells(stream.sample, phrases)

        firsts = [next(filter(usable, islice(spares(n), _SPARE_CARDS)), ()) for n in range(cards)]
        return firsts if all(firsts) else None


# The names are stored.
CLASSIC = Layout("5x5", 5, "BINGO", _even_ranges(5, 15), square_patterns(5), lettered=True, free=12)
LAYOUTS = {layout.name: layout for layout in (CLASSIC,)}
