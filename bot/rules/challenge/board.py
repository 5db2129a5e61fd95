"""A board of tasks. Its squares are numbered in reading order, and named by column and row."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from zlib import crc32

from bot.rules.text import without_case

MIN_SIDE = 3
MAX_SIDE = 10
MAX_TASK_LENGTH = 200
MAX_DESCRIPTION_LENGTH = 500
MAX_NUMBER = 1_000_000_000  # of points, a goal or a count


@dataclass(frozen=True)
class Square:
    task: str
    points: int = 1
    goal: int = 1
    description: str = ""
    free: bool = False  # it is done for everyone from the start, and has no points


@dataclass(frozen=True)
class Board:
    rows: int
    columns: int
    squares: tuple[Square, ...]

    def name(self, square: int) -> str:
        row, column = divmod(square, self.columns)
        return f"{ascii_uppercase[column]}{row + 1}"

    @cached_property
    def lines(self) -> tuple[range, ...]:
        """Return the squares of each row, then each column, then a square board's diagonals."""
        size, width = len(self.squares), self.columns
        rows = [range(start, start + width) for start in range(0, size, width)]
        columns = [range(start, size, width) for start in range(width)]
        diagonals = [range(0, size, width + 1), range(width - 1, size - 1, width - 1)]
        return (*rows, *columns, *(diagonals if self.rows == width else ()))

    @property
    def tag(self) -> int:
        """Return a number for a form to carry, which changes when any task moves or changes."""
        return crc32("\n".join(square.task for square in self.squares).encode())

    def places_on(self, new: "Board") -> dict[int, int]:
        """Return where each task is on a new board, if it is there. Repeats keep their order."""
        unclaimed = defaultdict(list)
        for place, square in enumerate(new.squares):
            unclaimed[without_case(square.task)].append(place)
        places = {}
        for place, square in enumerate(self.squares):
            if same := unclaimed[without_case(square.task)]:
                places[place] = same.pop(0)
        return places

    def line_name(self, line: int) -> str:
        squares = self.lines[line]
        return f"{self.name(squares[0])}–{self.name(squares[-1])}"
