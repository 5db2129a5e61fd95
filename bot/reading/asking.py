"""How a reader asks which of several readings was meant."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from bot.rules.errors import RuleError
from bot.rules.message import Message

T = TypeVar("T")


class Ask(Protocol):
    """Returns the chosen reading, as `questions.choose` does. Each label can be typed back."""

    def __call__(self, text: Message, choices: Sequence[tuple[str, T]], /) -> T: ...


def refuse(text: Message, _choices: Sequence[tuple[str, T]], /) -> T:
    """Put the question as a refusal, where there is no request for a button to repeat."""
    raise RuleError(text)
