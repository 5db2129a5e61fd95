"""Cards on paper. Each is worked out from the seed and its number, so none is stored."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from bot.rules.bingo import fair
from bot.rules.bingo.calls import Judge
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import TICKETS, Ticket
from bot.rules.bingo.options import Options
from bot.rules.bingo.seats import too_late_to_deal
from bot.rules.errors import RuleError
from bot.rules.text import quote

MAX_AT_ONCE = 200
MAX_COUNT = 2_000
_HIGHEST_NUMBER = 9_999
_MAX_SKIPPED = 1_000  # in one printing
# No vowels, so that a batch spells no word, and nothing that looks like a digit.
_LETTERS = "CDFHJKLMNPRTVWXY"
_BATCH_LENGTH = 3


def batch(seed: bytes, options: Options) -> str:
    """Return letters that tell this round's cards from another's, or an earlier edit's."""
    facts = "\n".join((fair.fingerprint(seed), options.layout.name, *options.phrases))
    digest = hashlib.sha256(facts.encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_BATCH_LENGTH])


def serial(seed: bytes, options: Options, number: int) -> str:
    return f"{batch(seed, options)}-{number}"


def read_serial(typed: str) -> tuple[str, int] | None:
    match = re.fullmatch(r"\W*([A-Z]{3})[\W_]*([0-9]{1,4})\W*", typed[:20].upper())
    if not match:
        return None
    return match[1], int(match[2])


def card(seed: bytes, options: Options, number: int) -> Card:
    return Card(
        cells=options.layout.printed(seed, number, len(options.phrases)), layout=options.layout
    )


@dataclass
class Paper:
    """The cards that have been printed. They are numbered on, so no two people hold the same."""

    last: int = 0
    skipped: set[int] = field(default_factory=set)  # numbers up to `last` that nobody holds

    @property
    def numbers(self) -> list[int]:
        return [number for number in range(1, self.last + 1) if number not in self.skipped]

    @property
    def count(self) -> int:
        return self.last - len(self.skipped)

    def next_numbers(self, seed: bytes, judge: Judge, cards: int) -> tuple[int, ...]:
        """Choose the next cards, passing over any that the calls so far have completed."""
        if self.count + cards > MAX_COUNT:
            raise RuleError(
                "A game can have {most} paper cards, and this one has {printed}.",
                most=MAX_COUNT,
                printed=self.count,
            )
        options = judge.options
        page_size = TICKETS if isinstance(options.layout, Ticket) else 1
        numbers: list[int] = []
        for page in self._pages(page_size):
            wanted = page[: cards - len(numbers)]
            if wanted[-1] > min(self.last + cards + _MAX_SKIPPED, _HIGHEST_NUMBER):
                raise too_late_to_deal()
            won = (judge.has_any_stage(card(seed, options, number)) for number in wanted)
            if not (judge.called and any(won)):
                numbers += wanted
            if len(numbers) == cards:
                break
        return tuple(numbers)

    def hand_out(self, numbers: tuple[int, ...]) -> None:
        self.skipped |= set(range(self.last + 1, numbers[-1])) - set(numbers)
        self.last = numbers[-1]

    def take_back(self, numbers: tuple[int, ...]) -> None:
        self.skipped |= set(numbers)
        while self.last in self.skipped:
            self.skipped.remove(self.last)
            self.last -= 1

    def _pages(self, size: int) -> Iterator[range]:
        """Yield the next numbers. Tickets go a strip at a time, so that a page is a whole one."""
        first = -(-self.last // size) * size + 1
        return (range(start, start + size) for start in count(first, size))

    def number_of(self, typed: str, seed: bytes, options: Options) -> int:
        numbers = self.numbers
        if not numbers:
            raise RuleError("No cards were printed for this game. `/hall print` makes some.")
        letters, number = read_serial(typed) or ("", 0)
        if letters != batch(seed, options) or number not in numbers:
            raise RuleError(
                "{serial} is not a card of this game. Its serials run from `{first}` to `{last}`.",
                serial=quote(typed),
                first=serial(seed, options, numbers[0]),
                last=serial(seed, options, numbers[-1]),
            )
        return number
