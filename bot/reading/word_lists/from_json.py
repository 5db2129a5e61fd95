"""This module reads JSON: arrays of strings or of objects, at any depth."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from bot.reading.word_lists.phrases import MIN_PHRASES, names_free_space
from bot.reading.word_lists.table import Table, check_shape
from bot.rules.errors import RuleError

MOST_NESTED = 20
# Sites that share lists often put a comment above one, or wrap it in a line of JavaScript.
_START = re.compile(
    r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+(?:(?:var|let|const) \w++ ?= ?)?"
    r"(?!\[ ?\] *+\S)"  # an empty tick box
    r"""(?=[\[{]\s*+(?:["'\[\]{}]|\w++ ?:|\d++,))"""
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def looks_like(text: str) -> bool:
    return bool(_START.match(text))


def tables(text: str) -> list[Table]:
    text = _START.sub("", text, count=1).rstrip().removesuffix(";")
    steps = (1 if mark in "[{" else -1 for mark in re.findall(r"[\[\]{}]", _STRING.sub("", text)))
    if max(accumulate(steps)) > MOST_NESTED:
        raise RuleError(
            "That JSON is nested more than {most_nested} deep. "
            'Send just the list, as in `["one", "two"]`.',
            most_nested=MOST_NESTED,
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
