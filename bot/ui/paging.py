"""Split a list that is too long for one message or menu, and turn its pages."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple, TypeVar

from bot.language import _
from bot.ui.limits import MAX_CHOICES, MAX_LIST_LENGTH
from bot.ui.screen import Control, Screen, Upload
from bot.ui.text import lines

T = TypeVar("T")

_MAX_REST_LENGTH = 4_000  # beyond which the rest of a list is a file, and not an embed


class Page(NamedTuple):
    """A place in a list of pages. `number` counts from 0, as it does in a button's ID."""

    number: int
    total: int

    @classmethod
    def nearest(cls, number: int, total: int) -> "Page":
        """Stop at the last page, since the list may have shrunk since the button was made."""
        return cls(min(number, total - 1), total)

    @classmethod
    def wrapped(cls, number: int, total: int) -> "Page":
        """Go round to the first page after the last."""
        return cls(number % total, total)

    @classmethod
    def at_item(cls, index: int, items: int, size: int) -> "Page":
        return cls(index // size, ceil(items / size))

    @property
    def following(self) -> int:
        return (self.number + 1) % self.total

    @property
    def fraction(self) -> str:
        return f"{self.number + 1}/{self.total}"

    def more_label(self) -> str:
        return _("More ({page}/{pages})", page=self.number + 1, pages=self.total)


def split(items: Sequence[T], size: int = MAX_CHOICES) -> list[Sequence[T]]:
    """Cut items into groups of `size`, which is a menu's worth unless given."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def fill_pages(
    items: Iterable[T], room: int, length: Callable[[T], int], max_items: int | None = None
) -> list[list[T]]:
    """Put items, a line each, on as few pages of `room` characters as hold them: at least one."""
    pages: list[list[T]] = [[]]
    used = 0
    for item in items:
        needed = length(item)
        if len(pages[-1]) == max_items or used + needed > room:
            pages.append([])
            used = 0
        pages[-1].append(item)
        used += needed + 1  # with its line break
    return pages


def text_pages(rows: Iterable[str], room: int) -> list[str]:
    return [lines(*page) for page in fill_pages(filter(None, rows), room, len)]


def rows_that_fit(rows: Iterable[str], room: int) -> int:
    """Count the rows, from the first, that fit in `room` characters with their line breaks."""
    return sum(length <= room for length in accumulate(len(row) + 1 for row in rows))


def whole_list(
    before: str,
    rows: Sequence[str],
    after: str,
    controls: Sequence[Control],
    uploads: Sequence[Upload] = (),
) -> Screen:
    """Put rows between two texts. Those that do not fit go in the appendix, or else in a file."""
    # The message is not filled, since a late answer is sent with a note before it.
    fit = rows_that_fit(rows, MAX_LIST_LENGTH - len(before) - len(after))
    text = lines(before, *rows[:fit], after)
    rest = lines(*rows[fit:])
    if len(rest) <= _MAX_REST_LENGTH:
        return Screen(text, controls, uploads, appendix=rest)
    file = Upload("bets.txt", rest.replace("**", "").encode(), _("The rest of the bets"))
    return Screen(text, controls, [*uploads, file])
