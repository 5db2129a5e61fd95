"""Read a file of any format into tables."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot import workers
from bot.reading.decoding import WORLD, decode
from bot.reading.phrases import (
    EXACT,
    HEADING,
    Dropped,
    Table,
    check_shape,
    is_numeric,
    names_free_space,
    names_the_phrases,
)
from bot.rules.bingo.layouts import MIN_PHRASES
from bot.rules.errors import RuleError
from bot.rules.message import mark_term, message

# This module reads plain text, CSV and TSV.

_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_DECIMAL = re.compile(r"(?<=\d),(?=\d+(?:$|[^\d,]))|(?<=\d),(?=\d{3}\b)")
_SAYING = re.compile(r'"[^",;\t]++"')
_MAX_HEADINGS = 50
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
    if any(names_the_phrases(cell) for row in split[:2] for cell in row[:_MAX_HEADINGS]):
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


# This module reads JSON: arrays of strings or of objects, at any depth.

MAX_NESTED = 20
# Sites that share lists often put a comment above one, or wrap it in a line of JavaScript.
_START = re.compile(
    r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+(?:(?:var|let|const) \w++ ?= ?)?"
    r"(?!\[ ?\] *+\S)"  # an empty tick box
    r"""(?=[\[{]\s*+(?:["'\[\]{}]|\w++ ?:|\d++,))"""
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


def json_tables(text: str) -> list[Table]:
    text = _START.sub("", text, count=1).rstrip().removesuffix(";")
    steps = (1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", _STRING.sub("", text)))
    if max(accumulate(steps)) > MAX_NESTED:
        raise RuleError(
            "That JSON is nested more than {most_nested} deep. "
            'Send just the list, as in `["one", "two"]`.',
            most_nested=MAX_NESTED,
        )
    if re.search(r"}\n{", text):  # an object on each line
        text = "[" + re.sub(r"}\n{", "},\n{", text) + "]"
    try:
        value = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise RuleError(
            "That looks like JSON, but line {line} is not, from column {column}. "
            'Write it as `["one", "two"]`, or put one phrase on each line.',
            line=error.lineno,
            column=error.colno,
        ) from None
    return list(_walk(value, "", []))


def _unwrapped(key: str, value: Any) -> Any:
    """Return the text of a free space that is given as an array of one."""
    alone = isinstance(value, list) and len(value) == 1
    return value[0] if alone and names_free_space(key) else value


def _walk(value: Any, name: str, free: list[list[str]]) -> Iterator[Table]:
    """Find the tables in a value. `free` is the row for an enclosing object's free space."""
    name = name[:100]
    if isinstance(value, dict):
        value = {key: _unwrapped(key, each) for key, each in value.items()}
        texts = {key: each for key, each in value.items() if isinstance(each, str)}
        centres = [key for key in texts if names_free_space(key)]
        free = [[f"FREE: {texts.pop(centres[0])[:300]}"]] if centres else free
        objects = [each for each in value.values() if isinstance(each, dict)]
        if max(len(texts), len(objects)) >= MIN_PHRASES:  # a list, with keys for numbering
            yield from _walk(
                objects if len(objects) > len(texts) else [*texts.values()], name, free
            )
        for key, each in value.items():
            if len(objects) < MIN_PHRASES or not isinstance(each, dict):
                yield from _walk(each, key, free)
    elif isinstance(value, list):
        yield from _array(value, name, free)


def _array(items: list[Any], name: str, free: list[list[str]]) -> Iterator[Table]:
    rows = [item for item in items if isinstance(item, list)]
    if (
        rows
        and all(isinstance(cell, str) for row in rows for cell in row)
        and len(rows) >= MIN_PHRASES
    ):
        yield Table(rows, name)
    elif rows:  # a grid, or goals in tiers
        for table in _array([cell for row in rows for cell in row], name, free):
            if len(rows) > 1 and all(len(row) * len(rows) == len(table.rows) for row in rows):
                table.width = len(rows[0])
            yield table
    objects = [item for item in items if isinstance(item, dict)]
    texts = [item for item in items if isinstance(item, str)]
    keys = [*dict.fromkeys(k for item in objects for k, v in item.items() if isinstance(v, str))]
    if keys:
        check_shape(len(keys), len(keys) * len(objects))
        cells = [
            [v if isinstance(v := item.get(key), str) else "" for key in keys] for item in objects
        ]
        groups = any(isinstance(v, list) and len(v) > 1 for item in objects for v in item.values())
        if len(objects) >= MIN_PHRASES or not groups:  # else these are only the groups' names
            yield Table([*cells, *([text] for text in texts), *free], name, keys, centre=bool(free))
    elif texts:
        yield Table([*([text] for text in texts), *free], name, [""], centre=bool(free))
    for item in objects:
        label = next((v for v in item.values() if isinstance(v, str)), name)
        for key, inner in item.items():
            if isinstance(inner, list | dict) and (
                len(objects) < MIN_PHRASES or len(inner) >= MIN_PHRASES
            ):
                yield from _walk(inner, label or key, free)


# This module reads Markdown lists and tables.

_PARSER = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": 20})
    .enable(["table", "strikethrough"])
    .disable(["code", "fence", "reference"])
)
_TABLE_RULE = re.compile(r"\s*\|? ?:?-+:? ?\|[-:| ]*")
_MARKED = re.compile(r"\s*([-*+]|#{1,6}) |\s*\d+[.)] .*(\*\*|\]\(|`)")
_ITEM = re.compile(r"\s*+([-*+]|\d++[.)]) ")
_MAX_NOTES = 25  # beside each table
_MARK = re.compile(r"[\[|*_`~<>&\n]")
_MAX_MARKS = 6_000  # the parser is slow over each one
_MAX_LINE_LENGTH = 2_000


def looks_like_markdown(lines: list[str]) -> bool:
    lines = [line for line in lines if line.strip()]
    if any(len(line) > _MAX_LINE_LENGTH for line in lines):  # slow to parse, and no list has them
        return False
    marked = sum(bool(_MARKED.match(line)) for line in lines)
    return any(map(_TABLE_RULE.fullmatch, lines)) or marked > len(lines) / 2


def _text(inline: Token) -> str:
    parts = (" " if part.type.endswith("break") else part.content for part in inline.children or ())
    return re.sub(r"^\[[ xX]?\] ", "", "".join(parts))


def _flattened(lines: list[str]) -> str:
    """Take the indent off items, and part a line at the margin from the item above it."""
    flat, after_item = [], False
    for line in lines:
        item = bool(_ITEM.match(line))
        at_margin = after_item and not item and not line.startswith((" ", "\t"))
        flat.append(f"\n{line}" if at_margin else line.lstrip())
        after_item = item
    return "\n".join(flat)


def markdown_tables(lines: list[str]) -> list[Table]:
    """Return each table, and all the lists as one more."""
    text = _flattened(lines)
    if len(_MARK.findall(text)) > _MAX_MARKS:
        raise RuleError(
            "That Markdown has more than {most} lines and formatting marks. Put one phrase on each "
            "line.",
            most=_MAX_MARKS,
        )
    # The parser fills every short row out to its table's width.
    width = max((line.count("|") for line in lines if _TABLE_RULE.fullmatch(line)), default=0)
    check_shape(width, width * len(lines))
    found: list[Table] = []
    items: list[str] = []
    others: Dropped = []
    tokens, depth = _PARSER.parse(text), 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.tag == "li":
            depth += token.nesting
        elif token.type == "table_open":
            found.append(Table([], others[-1][0] if others else ""))
        elif token.type == "tr_open":
            found[-1].rows.append([])
        elif token.type == "inline" and before:
            if before.tag in ("th", "td"):
                found[-1].rows[-1].append(_text(token))
            elif (
                depth
                or names_free_space(_text(token))
                or (items and before.tag == "p" and not _text(token).endswith(":"))
            ):
                items.append(_text(token))
            else:
                others.append(
                    (_text(token), HEADING if before.tag != "p" else mark_term("dropped", "a note"))
                )
    if not found and len(items) < MIN_PHRASES:  # a list written as headings
        items, others = [*(line for line, kind in others if kind == HEADING), *items], []
    for table in found:
        table.headings = table.rows.pop(0)
        table.dropped = others[:_MAX_NOTES]
        if any(table.headings):
            table.dropped.append((" ".join(table.headings), HEADING))
        table.name = table.name if len(found) > 1 else ""
    return [
        *found,
        Table([[item] for item in items], message("The list") if found else "", [""], others),
    ]


# Read .xlsx, .xls and .ods workbooks.
#
# A small file can ask for any amount of memory, with one cell far from the rest, and the library
# aborts when it cannot have it. So a workbook is opened in a process of its own, with a cap.

_MAX_UNPACKED_BYTES = 10_000_000
_TIMEOUT = 10
_WORKER = Path(__file__).with_name("workbook_worker.py")
_HOW_TO_SAVE_A_WORKBOOK = message("Copy the list to a new workbook, or save it as .csv.")


def _check_unpacked_size(raw: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return  # an .xls, or broken, which the worker will find
    if size > _MAX_UNPACKED_BYTES:
        raise RuleError(
            "That workbook is too big: it unpacks to more than 10 MB. {how}",
            how=_HOW_TO_SAVE_A_WORKBOOK,
        )


def workbook_tables(raw: bytes) -> list[Table]:
    _check_unpacked_size(raw)
    try:
        output = workers.run(_WORKER, raw, timeout=_TIMEOUT, max_memory=workers.MAX_RESIDENT)
    except workers.WorkerError:
        raise RuleError(
            "I cannot read that as a workbook: it is damaged, locked, another kind of file, or "
            "has more than 50,000 cells. {how}",
            how=_HOW_TO_SAVE_A_WORKBOOK,
        ) from None
    sheets = json.loads(output)
    return [Table(rows, name if len(sheets) > 1 else "") for name, rows in sheets.items()]


# This module reads a file into tables. Its contents say which format it is in.

MAX_TEXT, MAX_WORKBOOK = 256 * 1024, 1024 * 1024
_MAX_LINES = 10_000
_HOW = message("Save the list as .txt or .csv, with one phrase on each line.")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|ul)\b", re.IGNORECASE)
_CODE = re.compile(
    r"\.(ya?ml|toml|ini|cfg|conf|env|properties|lock|xml|html?|s?css|[cm]?js|[jt]sx|ts|vue|pyw?|rb"
    r"|php|pl|lua|r|go|rs|java|kt|swift|dart|cs|[ch](pp)?|cc|sh|bash|bat|cmd|ps1|sql|tex|ipynb)$",
    re.IGNORECASE,
)


def check_size(size: int, most: int = MAX_WORKBOOK) -> None:
    if size > most:
        raise RuleError(
            "That file is too big: text can be 256 KB, and a workbook 1 MB. {how}", how=_HOW
        )


def _checked(tables: list[Table]) -> list[Table]:
    widths = [len(row) for table in tables for row in table.rows]
    check_shape(max(widths, default=0), sum(widths))
    return tables


def tables_in_file(raw: bytes, name: str = "") -> list[Table]:
    """Read a file. Its name serves only to refuse source code and settings."""
    if raw.startswith(_WORKBOOKS):
        check_size(len(raw))
        return _checked(workbook_tables(raw))
    check_size(len(raw), MAX_TEXT)
    text = decode(raw, WORLD)
    if text is None or raw.startswith(_DOCUMENTS) or _MARKUP.match(text):
        raise RuleError("That file is not plain text, JSON or a workbook. {how}", how=_HOW)
    if _CODE.search(name) and not looks_like_json(text):
        raise RuleError("That file is source code or settings, not a list. {how}", how=_HOW)
    return tables_in_text(text)


def tables_in_text(text: str) -> list[Table]:
    if text.lstrip().startswith(EXACT):
        return [Table([[line] for line in text.lstrip().splitlines()[1:]], exact=True)]
    # Without Excel's note to itself, or the fence around a pasted block.
    lines = [line for line in text.splitlines() if not re.fullmatch(r"sep=.?|```\w*", line.strip())]
    text = "\n".join(lines)
    if looks_like_json(text):
        return _checked(json_tables(text))
    if len(lines) > _MAX_LINES:
        raise RuleError(
            "That list has too many lines: I read up to {most_lines}. {how}",
            most_lines=_MAX_LINES,
            how=_HOW,
        )
    return _checked(markdown_tables(lines) if looks_like_markdown(lines) else [table(lines)])
