"""A word list, and how its phrases are cleaned."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.reading.cells import free_space
from bot.reading.squares import Roles
from bot.reading.tables import EXACT, Dropped
from bot.rules.message import Message, Value, mark_term
from bot.rules.text import emoji_named, shorten, without_case, without_controls

MAX_PHRASES = 500
MAX_PHRASE_LENGTH = 100
_MAX_LENGTH_WITH_EMOJI = 250  # a server's own emoji counts as its name, but is stored with its ID

_ESCAPE = "\\"
_OUR_NOTE = re.compile(r"DROPPED \(.+?\): .*")


@dataclass(frozen=True)
class WordList:
    name: str = ""  # of its column, sheet or array
    phrases: list[str] = field(default_factory=list)
    free: str = ""  # the centre's text
    dropped: Dropped = field(default_factory=list)
    title: str | int | Message = field(default="", compare=False)  # in a menu of a file's lists
    free_at: int | None = None  # how many phrases came before the free space, for a board
    sheet: int = 0  # which of its file's sheets it is from
    roles: Roles = field(default_factory=dict)

    @property
    def free_line(self) -> str:
        return f"FREE: {self.free}" if self.free else "FREE"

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
        if self.free or self.free_at is not None:
            phrases.insert(len(phrases) if self.free_at is None else self.free_at, self.free_line)
        dropped = [f"DROPPED ({reason}): {text}" for text, reason in self.dropped]
        return "\n".join([*phrases, *dropped])


def _needs_escape(phrase: str) -> bool:
    ours = phrase == EXACT or phrase.startswith(_ESCAPE) or _OUR_NOTE.fullmatch(phrase)
    return bool(ours or free_space(phrase))


def _too_long(phrase: str) -> bool:
    return len(phrase) > MAX_PHRASE_LENGTH and (
        len(phrase) > _MAX_LENGTH_WITH_EMOJI or len(emoji_named(phrase)) > MAX_PHRASE_LENGTH
    )


def fitted(text: str) -> str:
    """Return dropped text as a phrase, which is cut if it is too long for a square."""
    text = without_controls(text)
    return shorten(emoji_named(text), MAX_PHRASE_LENGTH) if _too_long(text) else text


def clean(name: Value, cells: Iterable[str], dropped: Dropped, *, exact: bool = False) -> WordList:
    """Make a list. In `exact` cells, a backslash in front marks a phrase, however it looks."""
    phrases: dict[str, str] = {}
    free, free_at, dropped = "", None, list(dropped)
    for phrase in filter(None, map(without_controls, cells)):
        centre = None
        if exact and phrase.startswith(_ESCAPE) and _needs_escape(phrase[1:]):
            phrase = phrase[1:]
        elif phrase == EXACT or _OUR_NOTE.fullmatch(phrase):
            continue
        elif centre := free_space(phrase):
            free_at = len(phrases) if free_at is None else free_at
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
    return WordList(str(name), list(phrases.values()), free, dropped, name, free_at)
