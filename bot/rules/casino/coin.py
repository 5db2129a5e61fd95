import random

from bot.rules.casino.bets import Bet
from bot.rules.game import Game
from bot.rules.message import mark_term, term

SIDES = (mark_term("coin", "heads"), mark_term("coin", "tails"))


class CoinToss(Game):
    """Each turn gives 'heads' or 'tails'."""

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Coin Toss", player_name, rng)

    def play_a_turn(self) -> str:
        return self.rng.choice(SIDES)


def call_bet(side: str) -> Bet:
    return Bet(side, frozenset({side}), 1, term("coin", side))
