import random

from bot.rules.bets import Bet
from bot.rules.errors import RuleError
from bot.rules.game import Game
from bot.rules.text import fold, quote

SIDES = ("heads", "tails")


class CoinToss(Game):
    """Each turn gives 'heads' or 'tails'."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Coin Toss", player_name, rng)

    def play_a_turn(self) -> str:
        return self.rng.choice(SIDES)


def parse_call(text: str) -> Bet:
    for side in SIDES:
        if fold(text).rstrip(".!") in (side, side[:-1], side[0]):
            return Bet(side, frozenset({side}), 1)
    raise RuleError(f"{quote(text)} is not a side of the coin. Call `heads` or `tails`.")
