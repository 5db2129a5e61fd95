import random
from abc import ABC, abstractmethod


class Game(ABC):
    """A game is played in turns. Without `rng` it uses the operating system's generator."""

    def __init__(
        self, game_name: str, player_name: str | None = None, rng: random.Random | None = None
    ) -> None:
        self.game_name = game_name
        self.player_name = player_name
        self.rng = rng or random.SystemRandom()

    @abstractmethod
    def play_a_turn(self) -> str:
        """Play one turn and say what came up."""
