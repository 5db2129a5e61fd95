"""Turn dataclasses and named tuples into rows and stored JSON, and back, by their type hints.

A field's name is its stored name. Rounds, cards, timers and posts are read for every daub or call,
so their rows are mapped by hand, and a round's options are converted once and cached.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

from data.sql import Row

T = TypeVar("T")

# A layout holds ranges, which pydantic does not know. It is stored by its name.
_CONFIG = ConfigDict(arbitrary_types_allowed=True)


def _build_adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind | None, config=_CONFIG)  # a bare dataclass would refuse a config


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(_build_adapter)  # building one is slow


def to_json(
    value: object, *, without: set[str] | None = None, defaults: bool = True
) -> dict[str, Any]:
    """Return a dataclass's fields as plain values, for a JSON column or for a whole row."""
    stored: dict[str, Any] = _adapter(type(value)).dump_python(
        value, mode="json", exclude=without, exclude_defaults=not defaults
    )
    return stored


def from_json(kind: type[T], stored: object) -> T:
    value: T = _adapter(kind).validate_python(stored)
    return value


def from_row(kind: type[T], row: Row, **fields: object) -> T:
    """Build a value from a row's columns, and from any `fields` that are given in their place."""
    return from_json(kind, row._asdict() | fields)
