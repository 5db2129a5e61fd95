"""Single-zero roulette: the wheel, and the bets on its cloth."""

import random
from collections.abc import Iterable, Iterator

from bot.rules.casino.bets import Bet
from bot.rules.game import Game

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
    return "green" if pocket == 0 else "red" if pocket in RED else "black"


def _bet(name: str, numbers: Iterable[int]) -> Bet:
    covers = frozenset(map(str, numbers))
    return Bet(name, covers, 36 // len(covers) - 1)


def _inside_bets() -> Iterator[Bet]:
    """The cloth is twelve rows of three, under the zero."""
    groups: dict[str, Iterable[tuple[int, ...]]] = {
        "split": [(0, n) for n in (1, 2, 3)]
        + [(n, n + 1) for n in _NUMBERS if n % 3]
        + [(n, n + 3) for n in range(1, 34)],
        "trio": [(0, 1, 2), (0, 2, 3)],
        "corner": [(n, n + 1, n + 3, n + 4) for n in range(1, 33) if n % 3],
    }
    yield from (_bet(pocket, [int(pocket)]) for pocket in POCKETS)
    for kind, sets in groups.items():
        yield from (_bet(f"{kind} {'/'.join(map(str, numbers))}", numbers) for numbers in sets)
    yield from (_bet(f"street {n}-{n + 2}", range(n, n + 3)) for n in range(1, 35, 3))
    yield from (_bet(f"six line {n}-{n + 5}", range(n, n + 6)) for n in range(1, 32, 3))
    yield _bet("first four", range(4))


BETS = (
    _bet("red", RED),
    _bet("black", set(_NUMBERS) - RED),
    _bet("odd", _NUMBERS[::2]),
    _bet("even", _NUMBERS[1::2]),
    _bet("low", _NUMBERS[:18]),
    _bet("high", _NUMBERS[18:]),
    *(_bet(f"{nth} dozen", _NUMBERS[12 * i : 12 * i + 12]) for i, nth in enumerate(ORDINALS)),
    *(_bet(f"{nth} column", _NUMBERS[i::3]) for i, nth in enumerate(ORDINALS)),
    *_inside_bets(),
)
