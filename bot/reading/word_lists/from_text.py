"""Plain text, CSV and TSV."""

import csv
import io
import re
from contextlib import suppress

from bot.reading.word_lists.columns import is_numeric, names_the_phrases
from bot.reading.word_lists.phrases import MIN_PHRASES
from bot.reading.word_lists.table import Table

_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_DECIMAL = re.compile(r"(?<=\d),(?=\d+(?:$|[^\d,]))|(?<=\d),(?=\d{3}\b)")
_NO_DELIMITER = "\x1f"


def table(lines: list[str]) -> Table:
    delimiter = _delimiter([line for line in lines if line.strip(" ,;\t")])
    if delimiter is None:
        lines = [line.strip().strip(",;\t") for line in lines]
    return Table(_rows(lines, delimiter or _NO_DELIMITER))


def _rows(lines: list[str], delimiter: str) -> list[list[str]]:
    """A stray quotation mark is taken as part of its phrase."""
    with suppress(csv.Error):
        text = io.StringIO("\n".join(lines))
        rows = list(csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True))
        if all(cell.count("\n") <= 2 for row in rows for cell in row):
            return rows
    if len(lines) > 1:
        return [row for line in lines for row in _rows([line], delimiter) or [[]]]
    return [lines[0].split(delimiter)]


def _delimiter(lines: list[str]) -> str | None:
    """What separates the columns, or None for a list with one phrase to a line."""
    for delimiter in "\t;|,":
        rows = [_QUOTED.sub("q", line).split(delimiter) for line in lines]
        split = [row for row in rows if len(row) > 1]
        if len(lines) < MIN_PHRASES and any(len(row) > 2 for row in split):
            return delimiter  # one long line, or a grid
        if not split or len(split) < 0.7 * len(lines) or _only_padding(split, delimiter):
            continue
        if delimiter != "," or _commas_part_columns(split):
            return delimiter
    return None


def _only_padding(split: list[list[str]], delimiter: str) -> bool:
    """As in 'phrase;<tab>3', where the semicolon is the delimiter and the tab only a space."""
    return delimiter == "\t" and all(row[0].endswith((";", ",")) for row in split)


def _commas_part_columns(split: list[list[str]]) -> bool:
    """A comma may as well be in a sentence or a number."""
    if any(names_the_phrases(cell) for row in split[:2] for cell in row):
        return True
    lines = [",".join(row) for row in split]
    in_numbers = sum("," not in _DECIMAL.sub("", line) for line in lines)
    in_prose = sum(bool(re.search(r"\S, \S", line)) for line in lines)  # spreadsheets add no space
    same_width = len({len(row) for row in split}) == 1
    weighted = sum(is_numeric(row[-1].strip()) for row in split) >= len(split) - 1
    weighted &= len({row[0] for row in split}) > len(split) / 2  # or the number is in the phrase
    if in_numbers > len(split) / 2:
        return False
    return in_prose < len(split) / 2 or (same_width and (len(split[0]) > 2 or weighted))
