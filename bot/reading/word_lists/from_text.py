"""This module reads plain text, CSV and TSV."""

import csv
import io
import re
from contextlib import suppress

from bot.reading.word_lists.labels import is_numeric, names_the_phrases
from bot.reading.word_lists.phrases import MIN_PHRASES
from bot.reading.word_lists.table import Table, check_shape

_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_DECIMAL = re.compile(r"(?<=\d),(?=\d+(?:$|[^\d,]))|(?<=\d),(?=\d{3}\b)")
_SAYING = re.compile(r'"[^",;\t]++"')
_MOST_HEADINGS = 50
_NO_DELIMITER = "\x1f"


def table(lines: list[str]) -> Table:
    delimiter = _delimiter([line for line in lines if line.strip(" ,;\t")])
    if delimiter is None:
        lines = [line.strip().strip(",;\t") for line in lines]
        # A spreadsheet quotes every cell, or only those that need it. Other marks are the author's.
        if sum(line.startswith('"') for line in lines) < sum(map(bool, lines)) - 1:
            lines = [f'""{line}""' if _SAYING.fullmatch(line) else line for line in lines]
    else:
        check_shape(max(_QUOTED.sub("", line).count(delimiter) for line in lines) + 1, 0)
    return Table(_rows(lines, delimiter or _NO_DELIMITER))


def _rows(lines: list[str], delimiter: str) -> list[list[str]]:
    """Split the lines into cells. A stray quotation mark is taken as part of its phrase."""
    with suppress(csv.Error):
        text = io.StringIO("\n".join(lines))
        rows = list(csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True))
        if all(cell.count("\n") <= 2 for row in rows for cell in row):
            return rows
    if len(lines) > 1:
        return [row for line in lines for row in _rows([line], delimiter) or [[]]]
    return [lines[0].split(delimiter)]


def _delimiter(lines: list[str]) -> str | None:
    """Return what separates the columns, or None for a list with one phrase to a line."""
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
    """Return whether the tabs are only spaces, as in 'phrase;<tab>3'."""
    return delimiter == "\t" and all(row[0].endswith((";", ",")) for row in split)


def _commas_part_columns(split: list[list[str]]) -> bool:
    """A comma may as well be in a sentence or a number."""
    if any(names_the_phrases(cell) for row in split[:2] for cell in row[:_MOST_HEADINGS]):
        return True
    lines = [",".join(row) for row in split]
    in_numbers = sum("," not in _DECIMAL.sub("", line) for line in lines)
    in_prose = sum(bool(re.search(r"\S, \S", line)) for line in lines)  # spreadsheets add no space
    same_width = len({len(row) for row in split}) == 1
    weighted = sum(is_numeric(row[-1].strip()) for row in split) >= len(split) - 1
    weighted &= len({row[0] for row in split}) > len(split) / 2  # or the number is in the phrase
    if in_numbers > len(split) / 2:  # unless the first line heads two columns, as above `3 x 7,21`
        return same_width and bool(re.fullmatch(r"[^\d,]++,[^\d\s]\D*+", lines[0]))
    return in_prose < len(split) / 2 or (same_width and (len(split[0]) > 2 or weighted))
