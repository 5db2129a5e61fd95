"""Read word lists as people save them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from statistics import median

from bot.reading import phrases, tables
from bot.reading.phrases import (
    EXACT,
    HEADING,
    MAX_PHRASES,
    TITLE,
    Dropped,
    Table,
    WordList,
    clean,
    fitted,
    is_numeric,
    names_free_space,
    names_the_phrases,
)
from bot.reading.tables import check_size
from bot.rules.bingo.layouts import MIN_PHRASES
from bot.rules.errors import RuleError
from bot.rules.message import Message, captioned, joined, mark_term, message, term
from bot.rules.text import quote, without_case, without_controls

# This module finds the lists in a table. It drops only what is certainly not a phrase.

_MAX_ABOVE = 8  # rows of titles, notes and headings
_MAX_TITLES = 3
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(r"(?:[-*+–—]\s+|[•·▪◦●○■□☐‣\uf0b7]\s*|-(?!\d))?(?:\[[ xX]?\]\s*)?(?<=.)")
_NUMBER = re.compile(r"[(#]?(\d{1,3})(?:[.):](?!\d)|\s[-–]\s|,\s)\s*")
_WORDS = re.compile(r"(?!NaN)[^\W\d][^\d/]*")

Row = list[str]


def lists_in(table: Table) -> list[WordList]:
    if table.exact:
        return [clean("", (row[0] for row in table.rows), [], exact=True)]
    dropped = list(table.dropped)
    rows = [[cell and without_controls(cell)[:300] for cell in row] for row in table.rows]
    while rows and (not any(rows[-1]) or phrases.is_total(rows[-1])):
        if any(last := rows.pop()):
            dropped.append((_text(last), mark_term("dropped", "a total")))
    filled = [row for row in rows if any(row)]
    body = filled[_MAX_ABOVE:] if len(filled) > _MAX_ABOVE + MIN_PHRASES else filled
    headings = table.headings
    if headings is None:
        top = _heading_rows(filled)
        if not top and _mostly([_width(row) == 1 for row in body], 0.9):
            return [clean(table.name, one_column([*map(_text, rows)], dropped), dropped)]
        headings = filled[top - 1] if top else []
        top = top or _title_rows(filled)
        dropped += [(_text(row), HEADING if row is headings else TITLE) for row in filled[:top]]
        filled = filled[top:]

    columns: list[list[str]] = [[] for _ in range(max(map(len, filled), default=0))]
    for row in filled:
        for column, cell in zip(columns, row, strict=False):
            if cell:
                column.append(cell)
    named = dict(enumerate(headings))
    likely = [n for n, column in enumerate(columns) if _could_be_the_list(column)]
    likely = [n for n in likely if names_the_phrases(named.get(n, ""))] or likely

    def name(n: int) -> Message:
        heading = named.get(n) or message("Column {number}", number=n + 1)
        if table.name and len(likely) > 1:
            return captioned(table.name, heading)
        return joined([table.name or heading])

    def read(name: Message, cells: list[str]) -> WordList:
        lost = list(dropped)
        return clean(name, _unmarked(cells, lost), lost)

    found = [read(name(n), columns[n]) for n in likely]
    if not likely or (len(likely) > 1 and not headings):  # it may be a grid, or one long line
        wordy = {n for n, column in enumerate(columns) if not all(map(is_numeric, column))}
        if len(filled) < MIN_PHRASES or likely or not headings:
            cells = [c for row in filled for n, c in enumerate(row) if n in wordy or not wordy]
            found.append(read(joined((table.name, message("All columns")), " "), cells))
        elif wordy:
            fullest = max(wordy, key=lambda n: len(set(columns[n])))
            found.append(read(name(fullest), columns[fullest]))
    return found


def _text(row: Row) -> str:
    return " ".join(filter(None, row))


def _width(row: Row) -> int:
    return len(row) - row.count("")


def _mostly(answers: list[bool], share: float = 0.5) -> bool:
    return sum(answers) > share * len(answers)


def _could_be_the_list(column: list[str]) -> bool:
    varied = len(set(column)) >= max(MIN_PHRASES, len(column) // 2 + 1)
    return varied and _mostly([not is_numeric(cell) for cell in column])


def _title_rows(rows: list[Row]) -> int:
    """Count the lone cells above a table whose every other row has several."""
    lone = [n for n, row in enumerate(rows) if _width(row) == 1]
    on_top = lone == [*range(len(lone))] and len(lone) <= _MAX_TITLES
    return len(lone) if on_top and len(rows) > MIN_PHRASES else 0


def _heading_rows(rows: list[Row]) -> int:
    """Count the rows down to the headings of several columns, or return 0 if there are none."""
    top, widest, usual = 0, 0, median(map(_width, rows or [[]]))
    for number, row in enumerate(rows[: min(_MAX_ABOVE, len(rows) - 2)]):
        below, long = rows[number + 1 :], len(rows) - number > MIN_PHRASES
        known = long and any(map(phrases.heads_a_column, row))
        first = widest < usual or (known and widest < _width(row) and not top)
        if _width(row) > 1 and (first or known):
            above_numbers = not any(map(is_numeric, row)) and any(
                _WORDS.fullmatch(cell)
                and _mostly([n < len(r) and is_numeric(r[n]) for r in below[:20]], 0.8)
                for n, cell in enumerate(row)
            )
            sure = without_case("".join(row)) == "bingo" or any(map(names_the_phrases, row))
            if (first and (sure or (known and widest < usual))) or above_numbers:
                top = number + 1
        widest = max(widest, _width(row))
    return top


def one_column(lines: list[str], dropped: Dropped) -> list[str]:
    lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    blocks = [block.split("\n") for block in re.split(r"\n\n+", "\n".join(lines).strip("\n"))]
    cells = [cell for block in blocks for cell in block]
    apart = len(blocks[0]) if any(len(block) > _MAX_TITLES + 1 for block in blocks[1:]) else 0
    top = 1 if apart == 1 else 0
    for n, cell in enumerate(cells[: _MAX_TITLES + 1]):
        notes_above = all(": " in above for above in cells[:n]) and names_the_phrases(cell)
        count = phrases.counts(cell, len(cells) - n - 1) and not is_numeric(cells[-1])
        if notes_above or (n in (0, apart) and (count or phrases.heads_a_list(cell))):
            top = n + 1
    kept, openers = [], {block[0] for block in blocks}
    for n, cell in enumerate(cells):
        if names_free_space(cell) or not (n < top or (cell in openers and re.match("#+ ", cell))):
            kept.append(cell)
        elif phrases.counts(cell, len(cells) - n - 1):
            dropped.append((cell, mark_term("dropped", "a count")))
        else:
            dropped.append((cell, HEADING if n >= top or phrases.heads_a_list(cell) else TITLE))
    return _unmarked(kept, dropped)


def _unmarked(cells: list[str], dropped: Dropped) -> list[str]:
    """Take off bullets and numbering. Numbers are numbering only if they count up."""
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


# This package reads word lists as people save them.
#
# `formats` turns a file into tables, `columns` finds the lists in a table, and `phrases` cleans
# each one. Where that leaves several, the host is asked: nothing here guesses between them.

__all__ = [
    "WordList",
    "as_file",
    "check_size",
    "put_back",
    "read_file",
    "read_lines",
    "read_text",
    "remove",
]

MAX_CHOICES = 25
_MAX_NAMED = 12


def read_file(raw: bytes, name: str = "") -> list[WordList]:
    """Return a file's list, or several for the host to choose from."""
    return _choices(tables.tables_in_file(raw, name))


def as_file(words: WordList) -> bytes:
    """Write a file that reads back unchanged. A first line says so, where the list needs one."""
    plain = words.as_text().encode()
    with suppress(RuleError):
        if [(w.phrases, w.free) for w in read_file(plain)] == [(words.phrases, words.free)]:
            return plain
    return f"{EXACT}\n".encode() + plain


def remove(words: WordList, phrase: str) -> WordList:
    phrases = [each for each in words.phrases if each != phrase]
    if len(phrases) < MIN_PHRASES:
        raise RuleError("A list needs {fewest} phrases, so that one stays.", fewest=MIN_PHRASES)
    removed = (phrase, mark_term("dropped", "removed"))
    return replace(words, phrases=phrases, dropped=[removed, *words.dropped])


def put_back(words: WordList, text: str) -> WordList:
    if len(words.phrases) >= MAX_PHRASES:
        raise RuleError("A list holds {most} phrases. Remove one first.", most=MAX_PHRASES)
    dropped = [each for each in words.dropped if each[0] != text]
    return replace(words, phrases=[*words.phrases, fitted(text)], dropped=dropped)


def read_text(text: str) -> list[WordList]:
    return _choices(tables.tables_in_text(text))


def read_lines(text: str) -> WordList:
    """Read a list that has been read before: each line is a phrase, however it looks."""
    return _usable([clean("", text.splitlines(), [], exact=True)])[0]


def _choices(tables: Sequence[Table]) -> list[WordList]:
    found = [words for table in tables for words in lists_in(table)]
    if len(found) > 1 and all(len(words.phrases) < MIN_PHRASES for words in found):
        pieces = [phrase for words in found if len(words.phrases) > 1 for phrase in words.phrases]
        found = [clean("", pieces, [each for words in found for each in words.dropped])]
    return _usable(found or [WordList()])[:MAX_CHOICES]


def _usable(found: Sequence[WordList]) -> list[WordList]:
    different: dict[tuple[str, ...], WordList] = {}
    for words in found:
        different.setdefault(tuple(words.phrases), words)
    long_enough = [words for words in different.values() if len(words.phrases) >= MIN_PHRASES]
    largest = max(found, key=lambda words: len(words.phrases))
    # Passing over a list that is too long would be a guess, so that is refused too.
    if long_enough and len(largest.phrases) <= MAX_PHRASES:
        return long_enough
    sizes = {"read": len(largest.phrases), "fewest": MIN_PHRASES, "most": MAX_PHRASES}
    problem = (
        message(
            "That list has too many phrases: I read {read}, and a game takes {fewest} to {most}.",
            **sizes,
        )
        if long_enough
        else message(
            "That list has too few phrases: I read {read}, and a game takes {fewest} to {most}.",
            **sizes,
        )
    )
    named = [
        joined((quote(text), " (", term("dropped", reason), ")"), "")
        for text, reason in largest.dropped[:_MAX_NAMED]
    ]
    some = joined([*named, "…" if len(largest.dropped) > _MAX_NAMED else ""])
    lost = message("I dropped {phrases}.", phrases=some) if named else ""
    raise RuleError(joined((problem, lost, message("Put one phrase on each line.")), " "))
