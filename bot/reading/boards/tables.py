"""This module chooses a file's table, and reads it as named columns, a list or a drawn grid."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.reading.boards.headings import Role, mentioned, role
from bot.reading.boards.squares import from_cells, is_number, square
from bot.reading.word_lists.columns import Row, one_column
from bot.reading.word_lists.labels import is_numeric, is_total
from bot.reading.word_lists.table import Table
from bot.rules.challenge.board import MIN_SIDE, Square
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_controls

_MAX_ROWS_ABOVE = 8
_MAX_NAMED = 10
_TASK_ROLES = (Role.TASK, Role.SQUARE, Role.NAME)
_LABEL = re.compile(r"[A-Za-z]|\d[\d.,E+]*")
_SQUARE_NAME = re.compile(r"[A-Za-z]\d{1,3}")


def read(tables: Sequence[Table]) -> tuple[list[Square], int]:
    """Return the squares in reading order, and the width of the grid, or 0 if none is drawn."""
    table = _chosen(tables)
    if table.centre:
        squares, _ = _read(replace(table, rows=table.rows[:-1]))
        squares.insert(len(squares) // 2, square(table.rows[-1][0]))
        return squares, 0
    return _read(table)


def _read(table: Table) -> tuple[list[Square], int]:
    if table.exact:
        return [square(row[0]) for row in table.rows if row[0].strip()], 0
    rows = _rows(table)
    if (top := _heading_row(rows)) is not None:
        return _by_columns(rows[top], rows[top + 1 :]), table.width
    if all(_filled(row) <= 1 for row in rows):
        lines = ["".join(row) for row in (rows[1:] if table.headings else rows)]
        return [square(task) for task in one_column(lines, []) if task], table.width
    if table.headings and any(table.headings) and not _is_axis(rows[0]):
        raise _needs_headings()
    return _by_grid([row for row in rows if any(row)])


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _rows(table: Table) -> list[Row]:
    """Return the tidied rows, from any headings down to any total."""
    given = [table.headings, *table.rows] if table.headings else table.rows
    rows = [[without_controls(cell) for cell in row] for row in given]
    while rows and (not any(rows[-1]) or is_total(rows[-1])):
        rows.pop()
    return rows


def _chosen(tables: Sequence[Table]) -> Table:
    def rank(table: Table) -> tuple[bool, bool, bool]:
        rows = _rows(table)
        top = _heading_row(rows)
        roles = set() if top is None else set(map(role, rows[top]))
        tasks = sum(map(_filled, rows)) if top is None else sum(map(any, rows[top + 1 :]))
        of_tasks = bool({*roles, role(str(table.name))} & {Role.TASK, Role.SQUARE})
        return tasks >= MIN_SIDE**2, of_tasks, bool(roles.intersection(_TASK_ROLES))

    ranked = [(rank(table), table) for table in tables if any(map(any, table.rows))]
    highest = max((each for each, _ in ranked), default=None)
    best = [table for each, table in ranked if each == highest]
    if len(best) > 1:
        names = [quote(str(table.name or n)) for n, table in enumerate(best[:_MAX_NAMED], 1)]
        raise RuleError(
            "That file has several tables: {names}. Send only the board, or give only its table "
            "the heading `Task`.",
            names=", ".join(names),
        )
    return best[0] if best else Table([])


def _heading_row(rows: list[Row]) -> int | None:
    """Find the headings, below any titles and notes."""
    filled = [n for n, row in enumerate(rows) if any(row)]
    wide = [n for n in filled if _filled(rows[n]) > 1]
    for n in filled[:_MAX_ROWS_ABOVE]:
        roles = set(map(role, rows[n])) - {None}
        if not wide:
            on_top = n == filled[0] or (n in filled[1:3] and not any(rows[n - 1]))
            if on_top and roles.intersection(_TASK_ROLES):
                return n
        elif len(roles) > 1:
            return n
    # One known heading is enough, but only in the first row that is as wide as the table.
    widest = max(map(_filled, rows), default=0)
    first = next((n for n in wide if _filled(rows[n]) == widest), None)
    return next((n for n in (*wide[:1], first) if n is not None and any(map(role, rows[n]))), None)


def _is_text(column: Sequence[str]) -> bool:
    cells = [cell for cell in column if cell]
    words = [c for c in cells if not (is_numeric(c) or is_number(c) or _SQUARE_NAME.fullmatch(c))]
    return len(words) > len(cells) / 2


def _by_columns(headings: Row, rows: list[Row]) -> list[Square]:
    rows = [row for row in rows if any(row) and row != headings]
    if not rows:
        return []
    columns = list(zip_longest(headings, *rows, fillvalue=""))
    roles = [role(column[0]) for column in columns]
    texts = [n for n, column in enumerate(columns) if _is_text(column[1:])]
    likely = [n for wanted in _TASK_ROLES for n in texts if roles[n] is wanted]
    if not likely and Role.TASK in roles:  # even if it is empty: no other column stands in
        likely = [roles.index(Role.TASK)]
    unnamed = [n for n in texts if roles[n] is None]
    if not likely and len(texts) > 1 and len(unnamed) != 1:
        raise _needs_headings()
    likely = likely or unnamed or texts or [n for n, r in enumerate(roles) if r in _TASK_ROLES]
    if not likely:
        raise _needs_headings()

    def cells(wanted: Role) -> Sequence[str]:
        others = [n for n in range(len(columns)) if n != likely[0]]
        found = [n for n in others if roles[n] is wanted]
        found += [n for n in others if mentioned(columns[n][0]) is wanted and n not in texts]
        return columns[found[0]][1:] if found else [""] * len(rows)

    parts = map(cells, (Role.POINTS, Role.GOAL, Role.DESCRIPTION))
    return [
        from_cells(*row) for row in zip(columns[likely[0]][1:], *parts, strict=True) if any(row)
    ]


def _is_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def _is_axis(cells: Sequence[str]) -> bool:
    """Return whether cells only label a grid's side, as A, B, C or 1, 2, 3 do."""
    labels = [cell for cell in cells if cell]
    return len(labels) > 1 and all(map(_is_label, labels))


def _by_grid(rows: list[Row]) -> tuple[list[Square], int]:
    while _filled(rows[0]) == 1:  # a title
        rows = rows[1:]
    if _is_axis(rows[0]):
        rows = rows[1:]
    elif sum(map(_is_label, rows[0])) >= MIN_SIDE:  # with some other column beside the grid
        raise _needs_headings()
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    if columns and _is_axis(columns[0]):
        columns = columns[1:]
    if len(rows) == 1 or len(columns) == 1:
        return [square(cell) for column in columns for cell in column if cell], 0
    if len(columns) < MIN_SIDE or not all(map(_is_text, columns)):
        raise _needs_headings()
    return [square(cell) for row in zip(*columns, strict=True) for cell in row], len(columns)


def _needs_headings() -> RuleError:
    return RuleError(
        "I cannot tell what those columns hold. Put headings above them, such as `Task`, `Points` "
        "and `Goal`."
    )
