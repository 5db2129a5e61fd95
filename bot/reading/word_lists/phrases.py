"""This module turns one column's cells into phrases."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.reading.word_lists.table import EXACT, Dropped
from bot.rules.bingo.layouts import FEWEST_PHRASES
from bot.rules.message import Message, Value, mark_term
from bot.rules.text import emoji_named, shorten, without_case, without_controls

MIN_PHRASES, MAX_PHRASES = FEWEST_PHRASES, 500
LONGEST_PHRASE = 100
_LONGEST_WITH_EMOJI = 250  # a server's own emoji counts as its name, but is stored with its ID

_SPACE = (
    r"(?:free[ _-]?(?:space|square|cell|spot|tile)|frei(?:es )?feld|case (?:libre|gratuite)"
    r"|(?:casilla|espacio) libre|(?:casa|espaço) livre)"
)
_MARK = rf"(?:free|frei|libre|(?-i:LIVRE)|{_SPACE})"  # in French, a livre is a book
_FREE = re.compile(
    rf"(?:free|(?-i:FREI|LIBRE|LIVRE)|{_SPACE})!?|{_MARK} ?[:=] ?(.*)|{_SPACE} ?[-–—] ?(.+)"
    rf"|{_SPACE} ?\((.+)\)|(.+?) ?[(\[]{_SPACE}[)\]]|[(\[]{_SPACE}[)\]] ?(.*)",
    re.IGNORECASE,
)
_ESCAPE = "\\"
_OUR_NOTE = re.compile(r"DROPPED \(.+?\): .*")


@dataclass(frozen=True)
class WordList:
    name: str = ""  # of its column, sheet or array
    phrases: list[str] = field(default_factory=list)
    free: str = ""  # the centre's text
    dropped: Dropped = field(default_factory=list)
    title: str | int | Message = field(default="", compare=False)  # in a menu of a file's lists

    def missing(self) -> dict[str, str]:
        """Return what could be put back, with the reasons. A repeat is in the list already."""
        present = set(map(without_case, self.phrases))
        return {
            text: reason
            for text, reason in self.dropped
            if text and without_case(fitted(text)) not in present
        }

    def as_text(self) -> str:
        """Write the list so that `read_lines` gives it back."""
        phrases = [_ESCAPE + each if _needs_escape(each) else each for each in self.phrases]
        free = [f"FREE: {self.free}"] if self.free else []
        dropped = [f"DROPPED ({reason}): {text}" for text, reason in self.dropped]
        return "\n".join([*phrases, *free, *dropped])


def _needs_escape(phrase: str) -> bool:
    ours = phrase == EXACT or phrase.startswith(_ESCAPE) or _OUR_NOTE.fullmatch(phrase)
    return bool(ours or _free(phrase))


def _free(cell: str) -> re.Match[str] | None:
    plain = cell.replace("*", "").replace("__", "")  # the mark may be in bold
    return _FREE.fullmatch(cell) or (_FREE.fullmatch(plain) if plain != cell else None)


def names_free_space(cell: str) -> bool:
    return bool(_free(without_controls(cell)))


def _too_long(phrase: str) -> bool:
    return len(phrase) > LONGEST_PHRASE and (
        len(phrase) > _LONGEST_WITH_EMOJI or len(emoji_named(phrase)) > LONGEST_PHRASE
    )


def fitted(text: str) -> str:
    """Return dropped text as a phrase, which is cut if it is too long for a square."""
    text = without_controls(text)
    return shorten(emoji_named(text), LONGEST_PHRASE) if _too_long(text) else text


def clean(name: Value, cells: Iterable[str], dropped: Dropped, *, exact: bool = False) -> WordList:
    """Make a list. In `exact` cells, a backslash in front marks a phrase, however it looks."""
    phrases: dict[str, str] = {}
    free, dropped = "", list(dropped)
    for phrase in filter(None, map(without_controls, cells)):
        centre = None
        if exact and phrase.startswith(_ESCAPE) and _needs_escape(phrase[1:]):
            phrase = phrase[1:]
        elif phrase == EXACT or _OUR_NOTE.fullmatch(phrase):
            continue
        elif centre := _free(phrase):
            phrase = next(filter(None, centre.groups()), phrase)
        if _too_long(phrase):
            dropped.append((phrase, mark_term("dropped", "over 100 characters")))
        elif centre and any(centre.groups()) and not free:
            free = phrase
        elif centre:
            dropped.append((centre[0], mark_term("dropped", "the free space")))
        elif (key := without_case(phrase)) in phrases:
            dropped.append((phrase, mark_term("dropped", "a repeat")))
        else:
            phrases[key] = phrase
    return WordList(str(name), list(phrases.values()), free, dropped, name)
