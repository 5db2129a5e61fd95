"""Read word lists as people save them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.reading import squares
from bot.reading.cells import TEXT
from bot.reading.phrases import MAX_PHRASES, WordList, clean, fitted
from bot.reading.squares import MAX_CHOICES, Roles, Sheet
from bot.reading.tables import EXACT
from bot.rules.bingo.layouts import MIN_PHRASES
from bot.rules.errors import RuleError
from bot.rules.message import captioned, joined, mark_term, message, term
from bot.rules.text import quote

USES = (TEXT,)
_MAX_NAMED = 12


def read_file(raw: bytes, name: str = "") -> list[WordList]:
    return lists_in(squares.read_file(raw, name))


def lists_in(sheets: Sequence[Sheet]) -> list[WordList]:
    """Return a file's list, or several for the host to choose from."""
    found = [
        replace(_list(sheet, roles), sheet=n)
        for n, sheet in enumerate(sheets)
        for roles in sheet.readings
    ]
    if len(found) > 1 and all(len(words.phrases) < MIN_PHRASES for words in found):
        pieces = [phrase for words in found if len(words.phrases) > 1 for phrase in words.phrases]
        found = [clean("", pieces, [each for words in found for each in words.dropped])]
    nothing = WordList(dropped=[each for sheet in sheets for each in sheet.dropped])
    return _usable(found or [nothing])[:MAX_CHOICES]


def reread(sheet: Sheet, roles: Roles) -> WordList:
    return _usable([_list(sheet, roles)])[0]


def _list(sheet: Sheet, roles: Roles) -> WordList:
    columns = sheet.names(roles, TEXT)
    if len(columns) > 1:
        name = joined((sheet.name, message("All columns")), " ")
    elif sheet.name and len(sheet.readings) > 1:
        name = captioned(sheet.name, columns[0])
    else:
        name = joined([sheet.name or columns[0]])
    words = clean(name, sheet.read(roles), sheet.dropped, exact=sheet.exact)
    used = {n: role for n, role in roles.items() if role in USES}
    return replace(words, free=words.free or fitted(sheet.free), roles=used)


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
    free_at = words.free_at and words.free_at - (phrase in words.phrases[: words.free_at])
    return replace(words, phrases=phrases, free_at=free_at, dropped=[removed, *words.dropped])


def put_back(words: WordList, text: str) -> WordList:
    if len(words.phrases) >= MAX_PHRASES:
        raise RuleError("A list holds {most} phrases. Remove one first.", most=MAX_PHRASES)
    dropped = [each for each in words.dropped if each[0] != text]
    return replace(words, phrases=[*words.phrases, fitted(text)], dropped=dropped)


def read_text(text: str) -> list[WordList]:
    return lists_in(squares.read_text(text))


def read_lines(text: str) -> WordList:
    """Read a list that has been read before: each line is a phrase, however it looks."""
    return _usable([clean("", text.splitlines(), [], exact=True)])[0]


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
        for text, reason in largest.dropped[:_MAX_NAMED]
    ]
    some = joined([*named, "…" if len(largest.dropped) > _MAX_NAMED else ""])
    lost = message("I dropped {phrases}.", phrases=some) if named else ""
    raise RuleError(joined((problem, lost, message("Put one phrase on each line.")), " "))
