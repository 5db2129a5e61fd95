"""Word of what a transaction did, which goes out only once it has committed."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")
_KEY = "notices"


def notify(db: Connection, notice: object) -> None:
    db.info[_KEY].append(notice)


def gathering(db: Connection, work: Callable[[Connection], T]) -> tuple[T, list[object]]:
    """Run `work`, and return its notices with its result."""
    db.info[_KEY] = []
    return work(db), db.info.pop(_KEY)


class Listeners:
    def __init__(self) -> None:
        self._by_kind: dict[type, list[Callable[[Any], None]]] = defaultdict(list)

    def add(self, kind: type[T], listener: Callable[[T], None]) -> None:
        self._by_kind[kind].append(listener)

    def tell(self, notice: object) -> None:
        for listener in self._by_kind[type(notice)]:
            listener(notice)
