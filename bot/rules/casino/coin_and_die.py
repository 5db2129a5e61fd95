"""The coin and the die."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from bot.rules.casino.bets import Bet
from bot.rules.errors import RuleError
from bot.rules.game import Game
from bot.rules.message import mark_term, term

SIDES = (mark_term("coin", "heads"), mark_term("coin", "tails"))
MAX_SIDES = 1000
MAX_DICE = 20
FACES = ("1", "2", "3", "4", "5", "6")


class CoinToss(Game):
    """Each turn gives 'heads' or 'tails'."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Coin Toss", player_name, rng)

    def play_a_turn(self) -> str:
        return self.rng.choice(SIDES)


def call_bet(side: str) -> Bet:
    return Bet(side, frozenset({side}), 1, term("coin", side))


class RollDie(Game):
    """Each turn gives '1' to '6', or to `sides`."""

    def __init__(
        self, player_name: str | None = None, rng: random.Random | None = None, *, sides: int = 6
    ) -> None:
        if not 2 <= sides <= MAX_SIDES:
            raise RuleError(
                "A die has 2 to {max_sides} sides. Try `sides: 20`.", max_sides=MAX_SIDES
            )
        super().__init__("Roll a Die", player_name, rng)
        self.sides = sides

    def play_a_turn(self) -> str:
        return str(self.rng.randint(1, self.sides))


class RollDice(Game):
    """Each turn rolls the next of several dice, whose numbers of sides may differ."""

    def __init__(self, sides: Sequence[int]) -> None:
        super().__init__("Roll Dice")
        self._dice = cycle([RollDie(rng=self.rng, sides=each) for each in sides])

    def play_a_turn(self) -> str:
        return next(self._dice).play_a_turn()


@dataclass(frozen=True)
class Throw:
    """What dice notation describes, such as 4d6kh3+2. The field names are stored."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    bonus: int = 0

    def kept(self, faces: Sequence[int]) -> set[int]:
        """Return the positions of the dice that count."""
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.highest)
        return set(order[: self.keep])


def guess_bet(guess: int, sides: int) -> Bet:
    if not 1 <= guess <= sides:
        raise RuleError(
            "That die has no {guess}. Guess from `1` to `{sides}`.", guess=guess, sides=str(sides)
        )
    return Bet(str(guess), frozenset({str(guess)}), sides - 1)
