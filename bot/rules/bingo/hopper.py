"""Draw bingo balls from a hopper."""

import random
from collections.abc import Sequence

from bot.rules.bingo.layouts import CLASSIC
from bot.rules.errors import HopperEmptyError, RuleError
from bot.rules.game import Game


class Hopper:
    """A hopper gives each ball once, and remembers the order.

    `order` fixes the sequence in place of a shuffle, and `called` resumes a game under way.
    """

    def __init__(
        self,
        rng: random.Random | None = None,
        *,
        order: Sequence[int] | None = None,
        called: Sequence[int] = (),
    ) -> None:
        if order is None:
            order = (rng or random.SystemRandom()).sample(
                range(1, CLASSIC.balls + 1), CLASSIC.balls
            )
        gone = set(called)
        self._called = list(called)
        self._waiting = [ball for ball in order if ball not in gone]

    @property
    def called(self) -> tuple[int, ...]:
        """Return the balls called so far, first to last."""
        return tuple(self._called)

    def __len__(self) -> int:
        """Return how many balls are still to come."""
        return len(self._waiting)

    def draw(self, ball: int | None = None) -> int:
        """Call the next ball, or the one asked for."""
        if not self._waiting:
            raise HopperEmptyError("All {balls} balls have been called.", balls=len(self._called))
        if ball is None:
            ball = self._waiting[0]
        elif ball not in self._waiting:
            raise RuleError("That one has already been called.")
        self._waiting.remove(ball)
        self._called.append(ball)
        return ball


class Bingo(Game):
    """Each turn calls one ball, such as 'B07'. No ball comes twice until `reset()`."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Bingo", player_name, rng)
        self.reset()

    def reset(self) -> None:
        self.hopper = Hopper(self.rng)

    def play_a_turn(self) -> str:
        return CLASSIC.ball_name(self.hopper.draw())
