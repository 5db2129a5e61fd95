"""Finding the lists in a table: what is above and below them, and which columns could be one."""

import re
from itertools import pairwise, takewhile, zip_longest
from statistics import median

from bot.reading.word_lists.phrases import MIN_PHRASES, WordList, clean, names_free_space
from bot.reading.word_lists.table import HEADING, TITLE, Dropped, Table
from bot.rules.message import Message, joined, mark_term, message
from bot.rules.text import without_case, without_controls

_MOST_ABOVE = 8  # rows of titles, notes and headings
_MOST_TITLES = 3
_PHRASES = re.compile(r"(bingo)?(phrase|word|term|item|square|text|prompt)s?(list)?:?")
_OTHER_HEADING = re.compile(r"(name|title|entry|entries|moment|event|goal|cell|tile|list)s?:?")
_TOTAL = re.compile(r"(grand |sub)?(total|sum|count)s?\W*(\d+\W*\w*)?|\d+ \w+ in (total|all)", re.I)
_COUNT = re.compile(r"(?:\w+: ?)?(\d+)(?: (?:phrase|word|item|square|row|line|entrie)s)?", re.I)
_NUMERIC = re.compile(r"[\d\s.,:%/#$€£+()TZ-]*\d[\d\s.,:%/#$€£+()TZ-]*|https?://\S+")
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•·▪◦●○■□☐‣\uf0b7]\s*|-(?!\d))(?:\[[ xX]?\]\s+)?")
_NUMBER = re.compile(r"[(#]?(\d{1,3})(?:[.):](?!\d)|\s[-–]\s|,\s)\s*")

Row = list[str]


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


def names_the_phrases(cell: str) -> bool:
    return bool(_PHRASES.fullmatch(without_case(cell)))


def lists_in(table: Table) -> list[WordList]:
    dropped = list(table.dropped)
    rows = [[without_controls(cell)[:300] for cell in row] for row in table.rows]
    filled = [row for row in rows if any(row)]
    while len(filled) > 1 and _TOTAL.fullmatch(next(filter(None, filled[-1]))):
        _drop(dropped, last := filled.pop(), mark_term("dropped", "a total"))
        rows = rows[: len(rows) - 1 - rows[::-1].index(last)]
    body = filled[_MOST_ABOVE:] if len(filled) > _MOST_ABOVE + MIN_PHRASES else filled
    if table.headings is None and _mostly([sum(map(bool, row)) == 1 for row in body], 0.9):
        cells = [" ".join(filter(None, row)) for row in rows]
        return [clean(table.name, _one_column(cells, dropped), dropped)]

    headings = table.headings
    if headings is None:
        headings, filled = _headed(filled, dropped)
    columns = [[*filter(None, column)] for column in zip_longest(*filled, fillvalue="")]
    named = dict(enumerate(headings))
    likely = [n for n, column in enumerate(columns) if _could_be_the_list(column)]
    likely = [n for n in likely if names_the_phrases(named.get(n, ""))] or likely

    def name(n: int) -> Message:
        heading = named.get(n) or message("Column {number}", number=n + 1)
        return joined((table.name, heading if len(likely) > 1 or not table.name else ""), ": ")

    def read(name: Message, cells: list[str]) -> WordList:
        lost = list(dropped)
        return clean(name, _unmarked(cells, lost), lost)

    found = [read(name(n), columns[n]) for n in likely]
    if not likely or (len(likely) > 1 and not headings):  # it may be a grid, or one long line
        wordy = [n for n, column in enumerate(columns) if not all(map(is_numeric, column))]
        cells = [cell for row in filled for n, cell in enumerate(row) if n in wordy or not wordy]
        if len(filled) < MIN_PHRASES or likely or not headings:
            found.append(read(joined((table.name, message("All columns")), " "), cells))
        else:
            found += sorted((read(name(n), columns[n]) for n in wordy), key=_length)[-1:]
    return found


def _length(words: WordList) -> int:
    return len(words.phrases)


def _drop(dropped: Dropped, row: Row, reason: str) -> None:
    dropped.append((" ".join(filter(None, row)), reason))


def _mostly(answers: list[bool], share: float = 0.5) -> bool:
    return sum(answers) > share * len(answers)


def _could_be_the_list(column: list[str]) -> bool:
    different = len(set(column))
    wordy = _mostly([not is_numeric(cell) for cell in column])
    return wordy and different >= MIN_PHRASES and different > len(column) / 2


def _headed(rows: list[Row], dropped: Dropped) -> tuple[Row, list[Row]]:
    """The headings, if there are any, and the rows below them."""
    if len(rows) < 2:
        return [], rows
    last = max(
        (n for n in range(min(len(rows), _MOST_ABOVE)) if _is_heading(rows, n)), default=None
    )
    if last is None and len(rows) > MIN_PHRASES:
        first = len([*takewhile(lambda row: sum(map(bool, row)) == 1, rows[:_MOST_TITLES])])
        if _looks_like_heading(rows[first], rows[first + 1 :]):
            last = first
        elif first and all(sum(map(bool, row)) > 1 for row in rows[first:]):
            for row in rows[:first]:
                _drop(dropped, row, TITLE)
            return [], rows[first:]
    if last is None:
        return [], rows
    for number, row in enumerate(rows[: last + 1]):
        _drop(dropped, row, HEADING if number == last else TITLE)
    return rows[last], rows[last + 1 :]


def _is_heading(rows: list[Row], number: int) -> bool:
    """It has a heading that we know, or words at the top of a column of numbers."""
    row, below = rows[number], rows[number + 1 :]
    if len(below) < 2:
        return False
    if without_case("".join(row)) == "bingo" != without_case(row[0]):
        return True
    above_all = all(
        not is_numeric(cell) for each in rows[: number + 1] for cell in each[:1] + each[-1:]
    )
    if any(map(names_the_phrases, row)) and (number == 0 or above_all or not all(rows[0])):
        return len(row) < MIN_PHRASES or len(below) >= MIN_PHRASES
    if any(
        sum(map(bool, each)) > 1 and any(map(names_the_phrases, each)) for each in rows[:number]
    ):
        return False  # the headings are above, so this is a phrase whose number is mistyped
    return sum(map(bool, row)) > 1 and any(
        cell
        and not any(is_numeric(each[n]) for each in rows[: number + 1] if n < len(each))
        and _mostly([n < len(each) and is_numeric(each[n]) for each in below], 0.8)
        for n, cell in enumerate(row)
    )


def _looks_like_heading(row: Row, below: list[Row]) -> bool:
    """With no surer sign: nothing in it is a number or comes again, and it is short."""
    columns = [[*filter(None, column)] for column in zip_longest(*below, fillvalue="")]
    pairs = [(cell, column) for cell, column in zip(row, columns, strict=False) if cell and column]
    if any(is_numeric(cell) or cell in column for cell, column in pairs):
        return False
    return any(
        len(cell.split()) < max(median(len(each.split()) for each in column), 2)
        for cell, column in pairs
    )


def _one_column(cells: list[str], dropped: Dropped) -> list[str]:
    blocks = [block.split("\n") for block in re.split(r"\n\n+", "\n".join(cells).strip("\n"))]
    cells = [cell for block in blocks for cell in block if cell]
    titles = 0
    if len(blocks) > 1 and len(blocks[0]) <= _MOST_TITLES:  # set apart by an empty line
        titles = len(blocks[0]) * (max(map(len, blocks[1:])) > 2 * len(blocks[0]) + 2)
    for number, cell in enumerate(cells[:_MOST_ABOVE]):
        known = (
            names_the_phrases(cell)
            or _OTHER_HEADING.fullmatch(without_case(cell))
            or _RULE.fullmatch(cell)
        )
        opens_a_block = any(block[0] == cell for block in blocks) or number <= max(titles, 1)
        bingo = number == 0 and re.search(r"(?i)\w.* bingo\b|\bbingo .*\w", cell)
        if known and (opens_a_block or cells[number - 1].count(":") == 1):
            titles = number + 1  # whatever follows a heading is the list
        elif bingo:
            titles = max(titles, 1)
    kept = []
    for number, cell in enumerate(cells):
        count = _COUNT.fullmatch(cell) if number <= titles else None
        if (
            count
            and abs(int(count[1][:9]) - len(cells)) <= _MOST_ABOVE
            and not is_numeric(cells[-1])
        ):
            dropped.append((cell, mark_term("dropped", "a count")))
        elif names_free_space(cell):
            kept.append(cell)
        elif number < titles or re.match(r"#+ \D", cell) or re.fullmatch(r"[^:]+:", cell):
            dropped.append(
                (cell, HEADING if number >= titles or names_the_phrases(cell) else TITLE)
            )
        elif not _RULE.fullmatch(cell):
            kept.append(cell)
    return _unmarked(kept, dropped)


def _unmarked(cells: list[str], dropped: Dropped) -> list[str]:
    """Without bullets or numbering. Numbers are numbering only if they count up."""
    marks = [_BULLET.match(cell) for cell in cells]
    if not _mostly([bool(mark) for mark in marks]):
        marks = [_NUMBER.match(cell) for cell in cells]
        numbers = [int(mark[1]) for mark in marks if mark]
        counts_up = _mostly([b == a + 1 or a == b == 1 for a, b in pairwise(numbers)], 0.7)
        if not (counts_up and _mostly([bool(mark) for mark in marks])):
            return cells
    if not marks[0] and all(marks[1:]) and not names_free_space(cells[0]):
        dropped.append((cells[0], TITLE))
        cells, marks = cells[1:], marks[1:]
    return [cell[mark.end() :] if mark else cell for cell, mark in zip(cells, marks, strict=True)]
