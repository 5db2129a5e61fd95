"""Read a board of tasks from a file or a list."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import zip_longest
from math import isqrt

from bot.language import ENGLISH, _, speaking
from bot.reading import tables
from bot.reading.phrases import Table, is_numeric, is_total, names_free_space
from bot.reading.word_lists import Row, one_column
from bot.rules.challenge import (
    MAX_DESCRIPTION_LENGTH,
    MAX_NUMBER,
    MAX_SIDE,
    MAX_TASK_LENGTH,
    MIN_SIDE,
    Board,
    Square,
)
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_accents, without_controls

# This module recognises a board's headings, in all of our languages at once.


class Heading(Enum):
    POINTS = auto()
    GOAL = auto()
    DESCRIPTION = auto()
    TASK = auto()
    SQUARE = auto()  # it holds the task, unless another column does
    NAME = auto()  # the same, but it could as well head a list of teams


_WORDS = {
    Heading.POINTS: "point|pt|score|value|worth|punkt|punktzahl|pkt|wert|valeur|punto|puntuacion"
    "|puntaje|valor|ponto|pontuacao",
    Heading.GOAL: "goal|count|amount|quantity|qty|target|required|needed|ziel|anzahl|menge|objectif"
    "|but|quantite|meta|objetivo|cantidad|quantidade|qtd|contagem",
    Heading.DESCRIPTION: "description|desc|detail|note|instruction|beschreibung|hinweis|notiz"
    "|descripcion|detalle|nota|descricao|descricoes|detalhe",
    Heading.TASK: "task|challenge|prompt|objective|quest|aufgabe|herausforderung|tache|defi|tarea"
    "|reto|desafio|tarefa",
    Heading.SQUARE: "tile|square|item|phrase|feld|felder|kachel|case|tuile|casilla|casa|quadrado"
    "|frase",
    Heading.NAME: "name|title|text|label|titel|nom|titre|texte|nombre|titulo|texto|nome",
}
_PATTERNS = {role: re.compile(rf"(?:{words})(?:e?s|e?n|e)?") for role, words in _WORDS.items()}
_FILLER = re.compile(r"bingo|of|per|the|de[rsl]?|d[aou]|la")
_MAX_LENGTH = 60


def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", cell[:_MAX_LENGTH])  # JSON has `tileName`
    return [without_accents(word) for word in re.findall(r"[^\W_]+", spaced)]


def mentioned(cell: str) -> Heading | None:
    """Return the role that any word of a cell names, as in `Points awarded`."""
    words = _words(cell)
    return next((role for role in Heading if any(map(_PATTERNS[role].fullmatch, words))), None)


def role(cell: str) -> Heading | None:
    """Return a cell's role if it is a heading throughout, which `Count a heron` is not."""
    known = all(mentioned(word) or _FILLER.fullmatch(word) for word in _words(cell))
    return mentioned(cell) if known else None


# This module cleans and checks one square.

_NUMBER = re.compile(
    r"[x×+]? ?(\d{1,12}|[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,3})(?:[.,]00?)?"
    r" ?(?:[x×]|pts?\.?|pkt\.?|points?|punkte?|p[uo]ntos?)?",
    re.IGNORECASE,
)


def square(task: str, points: int = 1, goal: int = 1, description: str = "") -> Square:
    """Return a square with tidy text, or refuse it with the cause."""
    task, description = without_controls(task), without_controls(description)
    if not task:
        raise RuleError("A square has no task. Write one, or FREE.")
    for text, most in ((task, MAX_TASK_LENGTH), (description, MAX_DESCRIPTION_LENGTH)):
        if len(text) > most:
            raise RuleError(
                "{text} is too long. A task can have {task} characters, and its description "
                "{description}.",
                text=quote(text),
                task=MAX_TASK_LENGTH,
                description=MAX_DESCRIPTION_LENGTH,
            )
    if is_free(task):
        return Square(task, 0, 1, description, free=True)
    for value, least in ((points, 0), (goal, 1)):
        if not least <= value <= MAX_NUMBER:
            raise _bad_number(str(value), task)
    return Square(task, points, goal, description)


def is_free(task: str) -> bool:
    return names_free_space(task.upper())


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def from_cells(task: str, points: str, goal: str, description: str) -> Square:
    if is_free(task):
        return square(task, description=description)
    return square(task, _number(points, task), _number(goal, task), description)


def _number(cell: str, task: str) -> int:
    if not cell:
        return 1
    if found := _NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", found[1]))
    raise _bad_number(cell, task)


def _bad_number(text: str, task: str) -> RuleError:
    return RuleError(
        "I cannot use {text} for {task}. Points are a whole number from 0, and a goal from 1, up "
        "to {most}.",
        text=quote(text),
        task=quote(task),
        most=MAX_NUMBER,
    )


# This module chooses a file's table, and reads it as named columns, a list or a drawn grid.

_MAX_ROWS_ABOVE = 8
_MAX_NAMED = 10
_TASK_ROLES = (Heading.TASK, Heading.SQUARE, Heading.NAME)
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
        of_tasks = bool({*roles, role(str(table.name))} & {Heading.TASK, Heading.SQUARE})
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
    if not likely and Heading.TASK in roles:  # even if it is empty: no other column stands in
        likely = [roles.index(Heading.TASK)]
    unnamed = [n for n in texts if roles[n] is None]
    if not likely and len(texts) > 1 and len(unnamed) != 1:
        raise _needs_headings()
    likely = likely or unnamed or texts or [n for n, r in enumerate(roles) if r in _TASK_ROLES]
    if not likely:
        raise _needs_headings()

    def cells(wanted: Heading) -> Sequence[str]:
        others = [n for n in range(len(columns)) if n != likely[0]]
        found = [n for n in others if roles[n] is wanted]
        found += [n for n in others if mentioned(columns[n][0]) is wanted and n not in texts]
        return columns[found[0]][1:] if found else [""] * len(rows)

    parts = map(cells, (Heading.POINTS, Heading.GOAL, Heading.DESCRIPTION))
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


# This module writes the board that a host fills in.


def template(language: str) -> bytes:
    """Return a CSV of a 3x3 board, with headings and example tasks in this language."""
    with speaking(language):
        rows = [
            (_("Task"), _("Points"), _("Goal"), _("Description")),
            (_("Watch a sunrise"), 2, 1, _("Send a photo as proof.")),
            (_("Read three books"), 5, 3, ""),
            (_("Cook a new dish"), 2, 1, ""),
            (_("Take five walks"), 3, 5, ""),
            (_("FREE"), "", "", ""),
            (_("Draw a teammate"), 1, 1, ""),
            (_("Visit a museum"), 3, 1, ""),
            (_("Solve a puzzle"), 1, 1, ""),
            (_("Plant a seed"), 1, 1, ""),
        ]
    text = io.StringIO()
    # Excel expects semicolons where decimals have a comma, and needs the BOM to see UTF-8.
    csv.writer(text, delimiter="," if language == ENGLISH else ";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")


# This package reads a board of tasks from a file or a list.
#
# `tables` chooses a file's table and finds its tasks, `headings` knows the columns' names, and
# `squares` checks each square. Tasks keep their order, and repeats stay.

__all__ = ["from_tasks", "read_file", "reshaped", "square", "template"]

_SIZE = re.compile(r"(\d{1,4})(?:\s*(?:[x×*]|by)\s*(\d{1,4}))?", re.IGNORECASE)


def read_file(raw: bytes, name: str, size: str = "") -> Board:
    """Read a board. Its shape is `size`, or else the grid that the file draws, or else square."""
    squares, width = read(tables.tables_in_file(raw, name))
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
