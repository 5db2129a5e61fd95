"""From one column's cells to its phrases."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.reading.word_lists.table import Dropped
from bot.rules.bingo.layouts import FEWEST_PHRASES
from bot.rules.message import Value, mark_term
from bot.rules.text import emoji_named, without_case, without_controls

MIN_PHRASES, MAX_PHRASES = FEWEST_PHRASES, 500
LONGEST_PHRASE = 100
_LONGEST_WITH_EMOJI = 250  # a server's own emoji counts as its name, but is stored with its ID

_SPACE = r"free[ _-]?(?:space|square|cell|spot|tile)"
_FREE = re.compile(
    rf"(?:free|{_SPACE})!?|(?:free|{_SPACE}) ?[:=] ?(.*)|{_SPACE} ?[-–—] ?(.+)|{_SPACE} ?\((.+)\)"
    rf"|(.+?) ?[(\[]{_SPACE}[)\]]|[(\[]{_SPACE}[)\]] ?(.*)",
    re.IGNORECASE,
)
_OUR_NOTE = re.compile(r"DROPPED \(.+?\): .*")


@dataclass(frozen=True)
class WordList:
    name: str = ""  # of its column, sheet or array
    phrases: list[str] = field(default_factory=list)
    free: str = ""  # the centre's text
    dropped: Dropped = field(default_factory=list)
    title: Value = field(default="", compare=False)  # its name, in a menu of a file's lists

    def as_text(self) -> str:
        """What as-read.txt holds. Read back, it gives the same list."""
        free = [f"FREE: {self.free}"] if self.free else []
        dropped = [f"DROPPED ({reason}): {text}" for text, reason in self.dropped]
        return "\n".join([*self.phrases, *free, *dropped])


def names_free_space(cell: str) -> bool:
    return bool(_FREE.fullmatch(without_controls(cell)))


def clean(name: Value, cells: Iterable[str], dropped: Dropped) -> WordList:
    phrases: dict[str, str] = {}
    free, dropped = "", list(dropped)
    for phrase in filter(None, map(without_controls, cells)):
        centre = _FREE.fullmatch(phrase)
        phrase = (centre and next(filter(None, centre.groups()), None)) or phrase
        if _OUR_NOTE.fullmatch(phrase):
            continue
        if len(emoji_named(phrase)) > LONGEST_PHRASE or len(phrase) > _LONGEST_WITH_EMOJI:
            dropped.append((phrase, mark_term("dropped", "over 100 characters")))
        elif centre and any(centre.groups()) and not free:
            free = phrase
        elif centre:
            dropped.append((centre[0], mark_term("dropped", "the free space")))
        elif without_case(phrase) in phrases:
            dropped.append((phrase, mark_term("dropped", "a repeat")))
        else:
            phrases[without_case(phrase)] = phrase
    return WordList(str(name), list(phrases.values()), free, dropped, name)
