from dataclasses import dataclass
from typing import TypeVar

from bot.rules.bingo.events import Event
from bot.rules.bingo.round import Round

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Change:
    """A round, and what has just happened in it."""

    round: Round
    events: list[Event]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)
