"""Word lists, read as people save them.

`formats` turns a file into tables, `columns` finds the lists in a table, and `phrases` cleans
each one. Where that leaves several, the host is asked: nothing here guesses between them.
"""

from collections import Counter
from collections.abc import Sequence

from bot.reading.word_lists import columns, formats
from bot.reading.word_lists.formats import check_size
from bot.reading.word_lists.phrases import MAX_PHRASES, MIN_PHRASES, WordList, clean
from bot.reading.word_lists.table import Table
from bot.rules.errors import RuleError
from bot.rules.message import joined, message, term

__all__ = ["WordList", "check_size", "read_file", "read_lines", "read_text"]

MOST_CHOICES = 25


def read_file(raw: bytes) -> list[WordList]:
    """The list, or several for the host to choose from."""
    return _choices(formats.tables_in_file(raw))


def read_text(text: str) -> list[WordList]:
    return _choices(formats.tables_in_text(text))


def read_lines(text: str) -> WordList:
    """A list that has been read before: each line is a phrase, however it looks."""
    return _usable([clean("", text.splitlines(), [])])[0]


def _choices(tables: Sequence[Table]) -> list[WordList]:
    found = [words for table in tables for words in columns.lists_in(table)]
    if len(found) > 1 and all(len(words.phrases) < MIN_PHRASES for words in found):
        pieces = [phrase for words in found if len(words.phrases) > 1 for phrase in words.phrases]
        found = [clean("", pieces, [each for words in found for each in words.dropped])]
    return _usable(found or [WordList()])[:MOST_CHOICES]


def _usable(found: Sequence[WordList]) -> list[WordList]:
    different: dict[tuple[str, ...], WordList] = {}
    for words in found:
        different.setdefault(tuple(words.phrases), words)
    long_enough = [words for words in different.values() if len(words.phrases) >= MIN_PHRASES]
    largest = max(found, key=lambda words: len(words.phrases))
    # Passing over a list that is too long would be a guess, so that is refused too.
    if long_enough and len(largest.phrases) <= MAX_PHRASES:
        return long_enough
    reasons = Counter(reason for _, reason in largest.dropped)
    sizes = {"read": len(largest.phrases), "fewest": MIN_PHRASES, "most": MAX_PHRASES}
    problem = (
        message(
            "That list has too many phrases: I read {read}, and a game takes {fewest} to {most}.",
            **sizes,
        )
        if long_enough
        else message(
            "That list has too few phrases: I read {read}, and a game takes {fewest} to {most}.",
            **sizes,
        )
    )
    lost = (
        message("{number} dropped as {reason}.", number=n, reason=term("dropped", reason))
        for reason, n in reasons.items()
    )
    raise RuleError(joined((problem, *lost, message("Put one phrase on each line.")), " "))
