"""This package reads word lists as people save them.

`formats` turns a file into tables, `columns` finds the lists in a table, and `phrases` cleans
each one. Where that leaves several, the host is asked: nothing here guesses between them.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.reading.word_lists import columns, formats
from bot.reading.word_lists.formats import check_size
from bot.reading.word_lists.phrases import MAX_PHRASES, MIN_PHRASES, WordList, clean, fitted
from bot.reading.word_lists.table import EXACT, Table
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark_term, message, term
from bot.rules.text import quote

__all__ = [
    "WordList",
    "as_file",
    "check_size",
    "put_back",
    "read_file",
    "read_lines",
    "read_text",
    "remove",
]

MOST_CHOICES = 25
_MOST_NAMED = 12


def read_file(raw: bytes, name: str = "") -> list[WordList]:
    """Return a file's list, or several for the host to choose from."""
    return _choices(formats.tables_in_file(raw, name))


def as_file(words: WordList) -> bytes:
    """Write a file that reads back unchanged. A first line says so, where the list needs one."""
    plain = words.as_text().encode()
    with suppress(RuleError):
        if [(w.phrases, w.free) for w in read_file(plain)] == [(words.phrases, words.free)]:
            return plain
    return f"{EXACT}\n".encode() + plain


def remove(words: WordList, phrase: str) -> WordList:
    phrases = [each for each in words.phrases if each != phrase]
    if len(phrases) < MIN_PHRASES:
        raise RuleError("A list needs {fewest} phrases, so that one stays.", fewest=MIN_PHRASES)
    removed = (phrase, mark_term("dropped", "removed"))
    return replace(words, phrases=phrases, dropped=[removed, *words.dropped])


def put_back(words: WordList, text: str) -> WordList:
    if len(words.phrases) >= MAX_PHRASES:
        raise RuleError("A list holds {most} phrases. Remove one first.", most=MAX_PHRASES)
    dropped = [each for each in words.dropped if each[0] != text]
    return replace(words, phrases=[*words.phrases, fitted(text)], dropped=dropped)


def read_text(text: str) -> list[WordList]:
    return _choices(formats.tables_in_text(text))


def read_lines(text: str) -> WordList:
    """Read a list that has been read before: each line is a phrase, however it looks."""
    return _usable([clean("", text.splitlines(), [], exact=True)])[0]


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
    named = [
        joined((quote(text), " (", term("dropped", reason), ")"), "")
        for text, reason in largest.dropped[:_MOST_NAMED]
    ]
    some = joined([*named, "…" if len(largest.dropped) > _MOST_NAMED else ""])
    lost = message("I dropped {phrases}.", phrases=some) if named else ""
    raise RuleError(joined((problem, lost, message("Put one phrase on each line.")), " "))
