"""This package reads a board of tasks from a file or a list.

`tables` chooses a file's table and finds its tasks, `headings` knows the columns' names, and
`squares` checks each square. Tasks keep their order, and repeats stay.
"""

import re
from collections.abc import Sequence
from math import isqrt

from bot.reading.boards import tables
from bot.reading.boards.example import template
from bot.reading.boards.squares import square
from bot.reading.word_lists import formats
from bot.rules.challenge.board import MAX_SIDE, MIN_SIDE, Board, Square
from bot.rules.errors import RuleError
from bot.rules.text import quote

__all__ = ["from_tasks", "read_file", "reshaped", "square", "template"]

_SIZE = re.compile(r"(\d{1,4})(?:\s*(?:[x×*]|by)\s*(\d{1,4}))?", re.IGNORECASE)


def read_file(raw: bytes, name: str, size: str = "") -> Board:
    """Read a board. Its shape is `size`, or else the grid that the file draws, or else square."""
    squares, width = tables.read(formats.tables_in_file(raw, name))
    drawn = f"{len(squares) // width}x{width}" if width else ""
    return _board(squares, size.strip() or drawn)


def from_tasks(tasks: Sequence[str], size: str = "") -> Board:
    return _board([square(task) for task in tasks], size)


def reshaped(board: Board, size: str) -> Board:
    """Lay the same squares out as `size`, which is rows by columns. No size changes nothing."""
    return _board(board.squares, size.strip() or f"{board.rows}x{board.columns}")


def _board(squares: Sequence[Square], size: str) -> Board:
    if all(each.free for each in squares):
        raise RuleError("That board has no task to do. Put one task on each line.")
    rows, columns = _sides(size) if size.strip() else _square_sides(len(squares))
    if rows * columns != len(squares):
        raise RuleError(
            "A {size} board needs {needed} tasks, and I read {read}. Change the size or the tasks.",
            size=f"{rows}x{columns}",
            needed=rows * columns,
            read=len(squares),
        )
    return Board(rows, columns, tuple(squares))


def _sides(size: str) -> tuple[int, int]:
    if found := _SIZE.fullmatch(size.strip()):
        rows, columns = int(found[1]), int(found[2] or found[1])
        if MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= columns <= MAX_SIDE:
            return rows, columns
    raise RuleError(
        "A board cannot be {size}. It has {fewest} to {most} rows and columns, as in `4x6`.",
        size=quote(size),
        fewest=MIN_SIDE,
        most=MAX_SIDE,
    )


def _square_sides(tasks: int) -> tuple[int, int]:
    sides = range(MIN_SIDE, MAX_SIDE + 1)
    if (side := isqrt(tasks)) in sides and side * side == tasks:
        return side, side
    if fits := [(r, c) for r in sides for c in sides if r < c and r * c == tasks]:
        raise RuleError(
            "I read {read} tasks, which make no square board. Give the size `{size}`.",
            read=tasks,
            size="{}x{}".format(*fits[-1]),
        )
    raise RuleError(
        "The tasks fill no board: I read {read}. Use one of {counts}, or rows times columns with "
        "a size such as `4x6`. A square may be FREE.",
        read=tasks,
        counts=", ".join(str(side * side) for side in sides),
    )
