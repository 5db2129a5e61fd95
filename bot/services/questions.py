"""Ask before doing what cannot be undone, or where a request has two meanings.

A service calls `confirm` or `choose`. The first time, that raises a question and so changes
nothing. Each of its buttons repeats the whole request with an answer. An answer belongs to the
question's exact words, so if a name or a number in them has changed, it is asked again.
"""

import hashlib
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.reading.asking import Ask
from bot.rules.message import Message, Value
from bot.services.request import Request

T = TypeVar("T")

MAX_CHOICES = 24


class Question(Exception):
    def __init__(self, text: Message, labels: Sequence[Value], *, grave: bool) -> None:
        self.text, self.labels, self.grave = text, labels, grave
        words = "\n".join(map(str, (text, *labels)))
        self.key = hashlib.sha256(words.encode()).hexdigest()[:16]


def confirm(request: Request, text: Message, label: Message) -> None:
    """Return only if the asker has read `text`, and pressed the button with this `label`."""
    question = Question(text, [label], grave=True)
    if question.key not in request.answers:
        raise question


def choose(request: Request, text: Message, choices: Sequence[tuple[Value, T]]) -> T:
    """Return what the asker chose. Each choice is a label and what it stands for."""
    question = Question(text, [label for label, _ in choices[:MAX_CHOICES]], grave=False)
    if question.key not in request.answers:
        raise question
    return choices[request.answers[question.key]][1]


def asker(request: Request) -> Ask:
    """Let a reader ask which of its readings was meant."""
    return partial(choose, request)
