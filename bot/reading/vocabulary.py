"""Look up the small words that people type around times and options.

In a catalogue, each of these terms lists all of its spellings, with commas between them.
"""

from functools import cache

from bot.language.catalogues import languages
from bot.rules.message import mark_term
from bot.rules.text import without_accents

NONE = mark_term("spellings", "none, off")
AT_TIME = mark_term("spellings", "at")
ON_DAY = mark_term("spellings", "on, this")
IN_PLACE = mark_term("spellings", "in")
BEFORE_LENGTH = mark_term("spellings", "in, for")
AND = mark_term("spellings", "and")
ONE = mark_term("spellings", "a, an, one")
TODAY = mark_term("spellings", "today")
TOMORROW = mark_term("spellings", "tomorrow")
NOON = mark_term("spellings", "noon, midday")
MIDNIGHT = mark_term("spellings", "midnight")


def folded(text: str) -> str:
    """Return the text without case or accents, and with single spaces between its words."""
    return " ".join(map(without_accents, text.split()))


def spellings(word: str, language: str) -> list[str]:
    """Return a word's spellings in one language, with the usual one first."""
    listed = languages()[language].terms("spellings").get(word, word)
    return [each.strip() for each in listed.split(",")]


@cache
def every_spelling(word: str) -> frozenset[str]:
    """Return a word's spellings in all languages, without case or accents."""
    return frozenset(folded(each) for code in languages() for each in spellings(word, code))
