"""Translate messages into the current language.

That is the asker's own while a command or button is handled. Whatever is for a whole channel, or
for someone else, is made inside `speaking`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.language.catalogues import ENGLISH, Language, languages, public_code
from bot.rules.message import Message, Value

__all__ = ["ENGLISH", "_", "beside", "code_for", "ngettext", "say", "speak", "speaking", "spoken"]

_code: ContextVar[str] = ContextVar("language", default=ENGLISH)


def code_for(locale: str) -> str:
    """Return our nearest language to one of Discord's locales, such as `es` for `es-419`."""
    return next((c for c in (locale, locale.partition("-")[0]) if c in languages()), ENGLISH)


def spoken() -> Language:
    return languages().get(_code.get()) or languages()[ENGLISH]


def speak(code: str) -> None:
    """Set the language for the current asyncio task."""
    _code.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _code.set(code)
    try:
        yield
    finally:
        _code.reset(token)


@contextmanager
def beside(code: str) -> Iterator[None]:
    """Name `public` buttons in this language, whichever is spoken."""
    token = public_code.set(code)
    try:
        yield
    finally:
        public_code.reset(token)


def say(what: Value) -> str:
    return spoken().say(what)


def _(text: str, /, **values: Value) -> str:
    return say(Message(text, values))


def ngettext(one: str, many: str, n: int, /, **values: Value) -> str:
    return say(Message(one, {"n": n, **values}, many))
