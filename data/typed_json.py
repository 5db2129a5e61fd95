"""Dataclasses, to and from the values of a JSON column."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_adapter: Any = cache(TypeAdapter)  # an adapter is slow to build


def to_json(value: object) -> dict[str, Any]:
    stored: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json")
    return stored


def from_json(kind: type[T], stored: object) -> T:
    value: T = _adapter(kind).validate_python(stored)
    return value
