"""Events that listeners receive after a transaction commits."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")

_KEY = "events"


def emit(db: Connection, event: object) -> None:
    """Have listeners receive an event, if this transaction commits."""
    db.info[_KEY].append(event)


def collect_events(db: Connection, work: Callable[[Connection], T]) -> tuple[T, list[object]]:
    """Run `work`, and return its result and the events that it emitted."""
    db.info[_KEY] = []
    result = work(db)
    return result, db.info.pop(_KEY)


class Listeners:
    def __init__(self) -> None:
        self._by_kind: dict[type, list[Callable[[Any], None]]] = defaultdict(list)

    def add(self, kind: type[T], listener: Callable[[T], None]) -> None:
        self._by_kind[kind].append(listener)

    def dispatch(self, event: object) -> None:
        for listener in self._by_kind[type(event)]:
            listener(event)
