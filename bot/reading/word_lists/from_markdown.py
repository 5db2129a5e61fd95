"""This module reads Markdown lists and tables."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.reading.word_lists.phrases import MIN_PHRASES, names_free_space
from bot.reading.word_lists.table import HEADING, Dropped, Table, check_shape
from bot.rules.errors import RuleError
from bot.rules.message import mark_term, message

_PARSER = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": 20})
    .enable(["table", "strikethrough"])
    .disable(["code", "fence", "reference"])
)
_TABLE_RULE = re.compile(r"\s*\|? ?:?-+:? ?\|[-:| ]*")
_MARKED = re.compile(r"\s*([-*+]|#{1,6}) |\s*\d+[.)] .*(\*\*|\]\(|`)")
_ITEM = re.compile(r"\s*+([-*+]|\d++[.)]) ")
_MOST_NOTES = 25  # beside each table
_MARK = re.compile(r"[\[|*_`~<>&\n]")
_MOST_MARKS = 6_000  # the parser is slow over each one
_LONGEST_LINE = 2_000


def looks_like(lines: list[str]) -> bool:
    lines = [line for line in lines if line.strip()]
    if any(len(line) > _LONGEST_LINE for line in lines):  # slow to parse, and no list has them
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


def tables(lines: list[str]) -> list[Table]:
    """Return each table, and all the lists as one more."""
    text = _flattened(lines)
    if len(_MARK.findall(text)) > _MOST_MARKS:
        raise RuleError(
            "That Markdown has more than {most} lines and formatting marks. Put one phrase on each "
            "line.",
            most=_MOST_MARKS,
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
        table.dropped = others[:_MOST_NOTES]
        if any(table.headings):
            table.dropped.append((" ".join(table.headings), HEADING))
        table.name = table.name if len(found) > 1 else ""
    return [
        *found,
        Table([[item] for item in items], message("The list") if found else "", [""], others),
    ]
