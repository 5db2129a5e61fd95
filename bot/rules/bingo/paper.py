"""Cards on paper. Each is worked out from the seed and its number, so none is stored."""

import hashlib
import re
from typing import NamedTuple

from bot.rules.bingo import fair
from bot.rules.bingo.card import Card
from bot.rules.bingo.options import Options
from bot.rules.errors import RuleError
from bot.rules.text import quote

MOST_AT_ONCE, MOST = 200, 2_000
# No vowels, so that a batch spells no word, and nothing that looks like a digit.
_LETTERS, _BATCH_LENGTH = "CDFHJKLMNPRTVWXY", 3


class PaperWin(NamedTuple):
    stage: int  # or PLACED
    number: int
    name: str
    calls: int
    at: float

    @property
    def user_id(self) -> int:
        """It stands among the players' claims under an ID that no person has."""
        return -self.number


def batch(seed: bytes, options: Options) -> str:
    """Letters that tell this round's cards from another's, and from those before an edit."""
    facts = "\n".join((fair.fingerprint(seed), options.layout.name, *options.phrases))
    digest = hashlib.sha256(facts.encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_BATCH_LENGTH])


def serial(seed: bytes, options: Options, number: int) -> str:
    return f"{batch(seed, options)}-{number}"


def read_serial(typed: str) -> tuple[str, int] | None:
    match = re.fullmatch(r"\W*([A-Z]{3})[\W_]*([0-9]{1,4})\W*", typed[:20].upper())
    return (match[1], int(match[2])) if match else None


def number_of(typed: str, seed: bytes, options: Options, printed: int) -> int:
    if not printed:
        raise RuleError("No cards were printed for this game. `/hall print` makes some.")
    letters, number = read_serial(typed) or ("", 0)
    if letters != batch(seed, options) or not 1 <= number <= printed:
        raise RuleError(
            "{serial} is not a card of this game. Its serials run from `{first}` to `{last}`.",
            serial=quote(typed),
            first=serial(seed, options, 1),
            last=serial(seed, options, printed),
        )
    return number


def card(seed: bytes, options: Options, number: int) -> Card:
    return Card(
        cells=options.layout.printed(seed, number, len(options.phrases)), layout=options.layout
    )
