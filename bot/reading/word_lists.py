"""Word lists, read as people save them."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from bot.reading.decoding import WORLD, decode
from bot.rules.bingo.layouts import FEWEST_PHRASES
from bot.rules.errors import RuleError
from bot.rules.text import composed, fold, tidy

MIN_PHRASES, MAX_PHRASES = FEWEST_PHRASES, 500
LONGEST_PHRASE = 60
MAX_BYTES = 256 * 1024

_HOW = "Save the list as .txt or .csv, with one phrase on each line."
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_BULLET = re.compile(r"\s*(?:[-*+–—]\s+|[•·▪◦●○■□☐‣\uf0b7]\s*)(?:\[[ xX]?\]\s+)?")
# These could as well begin a phrase, so they go only when most lines have one.
_NUMBERING = re.compile(r"\s*(?:[(#]?\d{1,3}(?:[.):](?!\d)|\s+[-–]\s|\t|,\s)|-(?!\d))\s*")
_HEADING = re.compile(r"(bingo)?(phrase|word|term|item|square|text)s?(list)?:?")
_NOT_CONTENT = re.compile(r"sep=.?|```\w*")  # Excel's note to itself, and a code fence
_MOST_TITLES = 8
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass(frozen=True)
class WordList:
    phrases: list[str]
    dropped: list[tuple[str, str]]  # each with the reason


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(f"That file is too big: a list can be up to 256 KB. {_HOW}")


def read_file(raw: bytes) -> WordList:
    check_size(len(raw))
    text = decode(raw, WORLD)
    if text is None or raw.startswith(_DOCUMENTS):
        raise RuleError(f"That file is not plain text. {_HOW}")
    return read_text(text)


def _table(lines: list[str], delimiter: str) -> list[list[str]]:
    """Rows of cells. A stray quotation mark is taken as part of its phrase."""
    with suppress(csv.Error):
        text = io.StringIO("\n".join(lines))
        rows = list(csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True))
        if all(cell.count("\n") <= 2 for row in rows for cell in row):
            return rows
    if len(lines) > 1:
        return [row for line in lines for row in _table([line], delimiter)]
    return [lines[0].split(delimiter)]


def _delimiter(lines: list[str]) -> str | None:
    """What separates the columns, or None for a list with one phrase to a line."""
    bare = [_QUOTED.sub("q", line) for line in lines]
    if len(bare) < MIN_PHRASES:
        for delimiter in "\t;,":
            if any(line.count(delimiter) >= MIN_PHRASES - 1 for line in bare):
                return delimiter
    if len(bare) == 1:
        return ","
    for delimiter in "\t;,":
        split = [line for line in bare if delimiter in line]
        if len(split) < 0.8 * len(bare):
            continue
        # People put a space after a comma, and spreadsheets do not.
        prose = sum(bool(re.search(rf"\S{delimiter} \S|\d,\d{{3}}\b", line)) for line in split)
        grid = len(bare) < MIN_PHRASES and "".join(split).count(delimiter) >= 2 * len(split)
        if delimiter == "\t" or prose < len(split) / 2 or grid or _names_a_column(lines[0]):
            return delimiter
    return None


def _names_a_column(line: str) -> bool:
    return any(_HEADING.fullmatch(fold(cell).strip('"')) for cell in re.split(r"[,;\t]", line))


def _content(text: str, dropped: list[tuple[str, str]]) -> list[str]:
    """The lines, without a title or notes above the row that names the columns."""
    lines = text.splitlines()
    blank = [not tidy(line).strip(",;") for line in lines]
    rows = (n for n in range(1, len(lines[:_MOST_TITLES])) if _names_a_column(lines[n]))
    start = next((n for n in rows if blank[n - 1] and len(lines) - n > MIN_PHRASES), 0)
    kept = []
    for number, line in enumerate(lines):
        if blank[number] or _NOT_CONTENT.fullmatch(line.strip()):
            continue
        if number < start or re.match(r"#+ \D", line):
            dropped.append((tidy(line), "a heading"))
        else:
            kept.append(line)
    return kept


def _unmarked(items: list[str]) -> list[str]:
    items = [item[mark.end() :] if (mark := _BULLET.match(item)) else item for item in items]
    marks = [_NUMBERING.match(item) for item in items]
    if sum(map(bool, marks)) * 2 <= len(items):
        return items
    return [item[mark.end() :] if mark else item for item, mark in zip(items, marks, strict=True)]


def _cells(lines: list[str], dropped: list[tuple[str, str]]) -> list[str]:
    delimiter = _delimiter(lines)
    if delimiter is None:
        lines = [line.strip().strip(",;\t") for line in lines]
    rows = [row for row in _table(lines, delimiter or "\x1f") if any(map(str.strip, row))]
    if len(rows) <= 1:
        return rows[0] if rows else []
    named = [column for column, cell in enumerate(rows[0]) if _HEADING.fullmatch(fold(cell))]
    if named or fold("".join(rows[0])) == "bingo" != fold(rows[0][0]):
        dropped.append((tidy(" ".join(rows.pop(0))), "a heading"))
    columns = named or range(max(map(len, rows)))
    # A column of nothing but numbers, beside words, counts the rows.
    wordy = Counter(c for row in rows for c, cell in enumerate(row) if re.search(r"[^\d\s.]", cell))
    kept = {column for column in columns if wordy[column]} or set(columns)
    return [cell for row in rows for column, cell in enumerate(row) if column in kept]


def read_text(text: str) -> WordList:
    dropped: list[tuple[str, str]] = []
    lines = _content(text, dropped)
    if len(lines) > 1 and not _names_a_column(lines[0]):
        lines = _unmarked(lines)
    phrases: dict[str, str] = {}
    cells = _cells(lines, dropped) if lines else []
    for cell in _unmarked([cell for cell in cells if tidy(cell)]):
        phrase = composed(cell)
        if len(phrase) > LONGEST_PHRASE:
            dropped.append((phrase, f"over {LONGEST_PHRASE} characters"))
        elif fold(phrase) in phrases:
            dropped.append((phrase, "a repeat"))
        elif phrase:
            phrases[fold(phrase)] = phrase
    if not MIN_PHRASES <= len(phrases) <= MAX_PHRASES:
        reasons = Counter(reason for _, reason in dropped)
        lost = "".join(f" {n} dropped as {reason}." for reason, n in reasons.items())
        raise RuleError(
            f"That list has too {'few' if len(phrases) < MIN_PHRASES else 'many'} phrases: I read "
            f"{len(phrases):,}, and a game takes {MIN_PHRASES} to {MAX_PHRASES}.{lost} "
            "Put one phrase on each line."
        )
    return WordList(list(phrases.values()), dropped)
