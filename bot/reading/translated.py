"""Names that are typed as the bot showed them, in any of its languages.

A player may see one language in the channel and another in private, so all are understood.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from bot.language.catalogues import languages
from bot.reading.names import matches
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_accents

T = TypeVar("T")
_LONGEST = 80
_NUMBERED = re.compile(r"([-\d/.,\s]*)(\D+)([-\d/\s]*)")


def _key(name: str) -> str:
    return re.sub(r"[-_'.]", "", without_accents(unicodedata.normalize("NFKC", name)))


def in_english(context: str, typed: str) -> str | None:
    """The English for a name, with any numbers before or after it."""
    if len(typed) > _LONGEST:
        return None
    numbered = _NUMBERED.fullmatch(typed.strip())
    for before, name, after in (("", typed, ""), *([numbered.groups()] if numbered else ())):
        wanted = _key(name)
        for language in languages().values():
            for english, own in language.terms(context).items():
                if _key(own) == wanted:
                    return f"{before} {english} {after}".strip()
    return None


def or_translated(context: str) -> Callable[[Callable[[str], T]], Callable[[str], T]]:
    """Lets a reader of English take these names too. Whatever reads as English is English."""

    def extend(read: Callable[[str], T]) -> Callable[[str], T]:
        @wraps(read)
        def either_way(text: str) -> T:
            try:
                return read(text)
            except RuleError as refusal:
                if not (english := in_english(context, text)):
                    raise
                try:
                    return read(english)
                except RuleError as again:  # which must not quote words that were never typed
                    quoted = quote(english) in again.message.values.values()
                    raise refusal if quoted else again from None

        return either_way

    return extend


def parse_language(text: str) -> str:
    """Its code, or its name in itself or in English."""
    names = {
        name: code
        for code, each in languages().items()
        for name in (code, each.locale.get_display_name(), each.locale.english_name)
        if name
    }
    found = {[*names.values()][n] for n in matches(text[:_LONGEST].replace("_", "-"), [*names])}
    if len(found) != 1:
        codes = ", ".join(map(quote, languages()))
        raise RuleError("I do not speak {text}. Try one of {codes}.", text=quote(text), codes=codes)
    return found.pop()
