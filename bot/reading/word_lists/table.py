"""Every format is read into tables, before any phrase is chosen."""

from dataclasses import dataclass, field

from bot.rules.errors import RuleError
from bot.rules.message import Value, mark_term

Dropped = list[tuple[str, str]]  # each with the reason

MOST_COLUMNS, MOST_CELLS = 1_000, 50_000
# A file that starts with this line is taken as it is.
EXACT = "# Bingo Hall list: each line is one phrase, exactly as written"
TITLE, HEADING = mark_term("dropped", "a title"), mark_term("dropped", "a heading")


@dataclass
class Table:
    """A table holds its cells whole. A plain list is a table with one column."""

    rows: list[list[str]]  # with the empty ones, which can set a title apart
    name: Value = ""
    headings: list[str] | None = None  # where the format says what they are
    dropped: Dropped = field(default_factory=list)
    exact: bool = False
    centre: bool = False  # the last row is a free space that the file gave apart from the rest
    width: int = 0  # of a grid whose cells have become one row each


def check_shape(columns: int, cells: int) -> None:
    if columns > MOST_COLUMNS or cells > MOST_CELLS:
        raise RuleError(
            "That table is too big: I read up to {columns} columns and {cells} cells. Put one "
            "phrase on each line.",
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
