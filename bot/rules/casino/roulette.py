"""Single-zero roulette: the wheel, and the bets on its cloth."""

import random
from collections.abc import Iterable, Iterator

from bot.rules.casino.bets import Bet
from bot.rules.game import Game
from bot.rules.message import Message, joined, mark_term, term

MAX_BETS = 40  # on one spin
POCKETS = tuple(str(number) for number in range(37))
RED = frozenset({1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36})
_NUMBERS = range(1, 37)
ORDINALS = ("1st", "2nd", "3rd")


class Roulette(Game):
    """Each turn gives a pocket, '0' to '36'."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Roulette", player_name, rng)

    def play_a_turn(self) -> str:
        return self.rng.choice(POCKETS)


def colour(pocket: int) -> str:
    if pocket == 0:
        return mark_term("roulette", "green")
    return "red" if pocket in RED else "black"


def pocket_name(pocket: int) -> Message:
    return joined((pocket, term("roulette", colour(pocket))), " ")


def _bet(word: str, numbers: Iterable[int], figures: str = "") -> Bet:
    covers = frozenset(map(str, numbers))
    title = joined((word and term("roulette", word), figures), " ")
    return Bet(str(title), covers, 36 // len(covers) - 1, title)


def _inside_bets() -> Iterator[Bet]:
    """Work out the inside bets of a cloth with twelve rows of three under the zero."""
    groups: dict[str, Iterable[tuple[int, ...]]] = {
        mark_term("roulette", "split"): [(0, n) for n in (1, 2, 3)]
        + [(n, n + 1) for n in _NUMBERS if n % 3]
        + [(n, n + 3) for n in range(1, 34)],
        mark_term("roulette", "trio"): [(0, 1, 2), (0, 2, 3)],
        mark_term("roulette", "corner"): [(n, n + 1, n + 3, n + 4) for n in range(1, 33) if n % 3],
    }
    yield from (_bet("", [int(pocket)], pocket) for pocket in POCKETS)
    for kind, sets in groups.items():
        yield from (_bet(kind, numbers, "/".join(map(str, numbers))) for numbers in sets)
    street, six_line = mark_term("roulette", "street"), mark_term("roulette", "six line")
    yield from (_bet(street, range(n, n + 3), f"{n}-{n + 2}") for n in range(1, 35, 3))
    yield from (_bet(six_line, range(n, n + 6), f"{n}-{n + 5}") for n in range(1, 32, 3))
    yield _bet(mark_term("roulette", "first four"), range(4))


BETS = (
    _bet(mark_term("roulette", "red"), RED),
    _bet(mark_term("roulette", "black"), set(_NUMBERS) - RED),
    _bet(mark_term("roulette", "odd"), _NUMBERS[::2]),
    _bet(mark_term("roulette", "even"), _NUMBERS[1::2]),
    _bet(mark_term("roulette", "low"), _NUMBERS[:18]),
    _bet(mark_term("roulette", "high"), _NUMBERS[18:]),
    _bet(mark_term("roulette", "1st dozen"), _NUMBERS[:12]),
    _bet(mark_term("roulette", "2nd dozen"), _NUMBERS[12:24]),
    _bet(mark_term("roulette", "3rd dozen"), _NUMBERS[24:]),
    _bet(mark_term("roulette", "1st column"), _NUMBERS[::3]),
    _bet(mark_term("roulette", "2nd column"), _NUMBERS[1::3]),
    _bet(mark_term("roulette", "3rd column"), _NUMBERS[2::3]),
    *_inside_bets(),
)
BY_NAME = {bet.name: bet for bet in BETS}
