"""Read names and small words in any of the bot's languages."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, wraps
from typing import TypeVar

from bot.language.catalogues import languages
from bot.reading.names import matches
from bot.rules.errors import RuleError
from bot.rules.message import mark_term
from bot.rules.text import quote, without_accents

# Read names in any of the bot's languages.
#
# A player may see one language in the channel and another in private, so all are understood.
# Besides the name that the bot shows, a catalogue may list other spellings, with commas between
# them.

T = TypeVar("T")
_MAX_LENGTH = 80
_NUMBERED = re.compile(r"([-\d/.,\s]*)(\D+)([-\d/\s]*)")


@lru_cache(maxsize=2_000)
def _key(name: str) -> str:
    return re.sub(r"[-_'.]", "", without_accents(unicodedata.normalize("NFKC", name)))


def spellings(context: str) -> Iterator[tuple[str, str]]:
    """Yield each spelling with its English name. The names that the bot shows come first."""
    for language in languages().values():
        for english, own in language.terms(context).items():
            yield own, english
    for language in languages().values():
        for english, others in language.terms(f"{context}, other spellings").items():
            yield from ((own.strip(), english) for own in others.split(",") if own.strip())


def in_english(context: str, typed: str) -> str | None:
    """Return the English for a name, with any numbers before or after it."""
    if len(typed) > _MAX_LENGTH:
        return None
    numbered = _NUMBERED.fullmatch(typed.strip())
    for before, name, after in (("", typed, ""), *([numbered.groups()] if numbered else ())):
        wanted = _key(name)
        for own, english in spellings(context):
            if _key(own) == wanted:
                return f"{before} {english} {after}".strip()
    return None


def or_translated(context: str) -> Callable[[Callable[[str], T]], Callable[[str], T]]:
    """Let a reader of English take these names too. Whatever reads as English is English."""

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
    """Return a language's code, given that code, its own name or its English name."""
    names = {
        name: code
        for code, each in languages().items()
        for name in (code, each.locale.get_display_name(), each.locale.english_name)
        if name
    }
    found = {[*names.values()][n] for n in matches(text[:_MAX_LENGTH].replace("_", "-"), [*names])}
    if len(found) != 1:
        codes = ", ".join(map(quote, languages()))
        raise RuleError("I do not speak {text}. Try one of {codes}.", text=quote(text), codes=codes)
    return found.pop()


# Look up the small words that people type around times and options.
#
# In a catalogue, each of these terms lists all of its spellings, with commas between them.

NONE = mark_term("spellings", "none, off")
AT_TIME = mark_term("spellings", "at")
ON_DAY = mark_term("spellings", "on, this")
IN_PLACE = mark_term("spellings", "in")
BEFORE_LENGTH = mark_term("spellings", "in, for")
AND = mark_term("spellings", "and")
ONE = mark_term("spellings", "a, an, one")
HALF = mark_term("spellings", "half a, half an")
NUMBERS = mark_term(
    "spellings",
    "two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, "
    "fifteen",
)
UNTIL = mark_term("spellings", "until, till")
IN_PERIOD = mark_term("spellings", "in the, at")  # evening, night
THIS_PERIOD = mark_term("spellings", "this")  # evening
NOON = mark_term("spellings", "noon, midday")
MIDNIGHT = mark_term("spellings", "midnight")


def folded(text: str) -> str:
    """Return the text without case or accents, and with single spaces between its words."""
    return " ".join(map(without_accents, text.split()))


def spellings_in(word: str, language: str) -> list[str]:
    """Return a word's spellings in one language, with the usual one first."""
    listed = languages()[language].terms("spellings").get(word, word)
    return [each.strip() for each in listed.split(",")]


@cache
def numbers_in(language: str) -> dict[str, int]:
    """Return the small numbers by their names. A slash separates two names for one number."""
    return {
        folded(name): number
        for number, names in enumerate(spellings_in(NUMBERS, language), 2)
        for name in names.split("/")
    }


@cache
def every_spelling(word: str) -> frozenset[str]:
    """Return a word's spellings in all languages, without case or accents."""
    return frozenset(folded(each) for code in languages() for each in spellings_in(word, code))
