"""This module reads a file into tables. Its contents say which format it is in."""

import re

from bot.reading.decoding import WORLD, decode
from bot.reading.word_lists import from_json, from_markdown, from_text, from_workbook
from bot.reading.word_lists.table import EXACT, Table, check_shape
from bot.rules.errors import RuleError
from bot.rules.message import message

MAX_TEXT, MAX_WORKBOOK = 256 * 1024, 1024 * 1024
_MOST_LINES = 10_000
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
        return _checked(from_workbook.tables(raw))
    check_size(len(raw), MAX_TEXT)
    text = decode(raw, WORLD)
    if text is None or raw.startswith(_DOCUMENTS) or _MARKUP.match(text):
        raise RuleError("That file is not plain text, JSON or a workbook. {how}", how=_HOW)
    if _CODE.search(name) and not from_json.looks_like(text):
        raise RuleError("That file is source code or settings, not a list. {how}", how=_HOW)
    return tables_in_text(text)


def tables_in_text(text: str) -> list[Table]:
    if text.lstrip().startswith(EXACT):
        return [Table([[line] for line in text.lstrip().splitlines()[1:]], exact=True)]
    # Without Excel's note to itself, or the fence around a pasted block.
    lines = [line for line in text.splitlines() if not re.fullmatch(r"sep=.?|```\w*", line.strip())]
    text = "\n".join(lines)
    if from_json.looks_like(text):
        return _checked(from_json.tables(text))
    if len(lines) > _MOST_LINES:
        raise RuleError(
            "That list has too many lines: I read up to {most_lines}. {how}",
            most_lines=_MOST_LINES,
            how=_HOW,
        )
    return _checked(
        from_markdown.tables(lines) if from_markdown.looks_like(lines) else [from_text.table(lines)]
    )
