from dataclasses import dataclass, field

from bot.rules.message import Value, mark_term

Dropped = list[tuple[str, str]]  # each with the reason

TITLE, HEADING = mark_term("dropped", "a title"), mark_term("dropped", "a heading")


@dataclass
class Table:
    """What every format comes down to. A plain list is a table with one column."""

    rows: list[list[str]]  # with the empty ones, which can set a title apart
    name: Value = ""
    headings: list[str] | None = None  # where the format says what they are
    dropped: Dropped = field(default_factory=list)
