"""The shooter's game. Bets on it are in craps_bets.py."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import product

from bot.rules.game import Game
from bot.rules.message import Message, mark, message

POINTS = (4, 5, 6, 8, 9, 10)
MAX_GAMES = 1_000_000

Faces = tuple[int, int]
ROLLS: tuple[Faces, ...] = tuple((a, b) for a, b in product(range(1, 7), repeat=2))

# By whether it was the come-out and whether it won: without the verdict, and with it.
_ENDS = {
    (True, True): (mark("{roll}: a natural"), mark("{roll}: a natural, a win")),
    (True, False): (mark("{roll}: craps"), mark("{roll}: craps, a loss")),
    (False, True): (mark("{roll}: point made"), mark("{roll}: point made, a win")),
    (False, False): (mark("{roll}: seven out"), mark("{roll}: seven out, a loss")),
}


class Dice:
    """A pair of dice. Before the first roll both faces, and the total, are 0."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng = rng or random.SystemRandom()
        self.faces: Faces = (0, 0)

    @property
    def total(self) -> int:
        return self.faces[0] + self.faces[1]

    def roll(self) -> int:
        """Roll both dice, and return the total."""
        # As fair as choice(ROLLS) and twice as quick, which matters over a million games.
        while (index := self._rng.getrandbits(6)) >= 36:
            pass
        first, second = self.faces = ROLLS[index]
        return first + second


def decide(point: int | None, total: int) -> bool | None:
    """Return whether this roll wins for the shooter, or None if the game goes on."""
    if point is None:
        return None if total in POINTS else total in (7, 11)
    return True if total == point else False if total == 7 else None


class Craps(Game):
    """One game: the come-out roll and, if that sets a point, the rolls until it or a 7.

    `won` is None until the game is decided. A turn after that begins the next game.
    """

    def __init__(self, player_name: str | None = None, rng: random.Random | None = None) -> None:
        super().__init__("Craps", player_name, rng)
        self.dice = Dice(self.rng)
        self.reset()

    def reset(self) -> None:
        self.point: int | None = None
        self.won: bool | None = None
        self.roll_count = 0

    def _roll(self) -> None:
        total = self.dice.roll()
        self.roll_count += 1
        self.won = decide(self.point, total)
        if self.won is None and self.point is None:
            self.point = total

    def play_a_turn(self) -> str:
        """Roll once, and say what it did: '3 + 4 = 7: a natural, a win'."""
        if self.won is not None:
            self.reset()
        self._roll()
        return str(last_call(self, verdict=True))

    def play(self) -> bool:
        """Roll until the game is decided, and say whether the shooter won."""
        if self.won is not None:
            self.reset()
        while self.won is None:
            self._roll()
        return self.won


def last_call(game: Craps, *, verdict: bool = False) -> Message:
    """Describe the latest roll. The verdict is the shooter's, whose win loses some bets."""
    roll = f"{game.dice.faces[0]} + {game.dice.faces[1]} = {game.dice.total}"
    if game.won is None:
        return message("{roll}: the point is {point}", roll=roll, point=game.point or 0)
    return Message(_ENDS[game.point is None, game.won][verdict], {"roll": roll})


def meaning(game: Craps) -> Message | None:
    """Explain the name that `last_call` gives to the end of a game, if it needs explaining."""
    if game.won is None:
        return None
    if game.point is not None:
        return None if game.won else message("Seven out means that a 7 came before the point.")
    if game.won:
        return message("A natural is 7 or 11 on a game's first roll.")
    return message("Craps is 2, 3 or 12 on a game's first roll.")


@dataclass
class Tally:
    """Statistics over many games. `first` keeps whether each early game was won, and its rolls."""

    KEPT = 20

    wins: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    first: list[tuple[bool, int]] = field(default_factory=list)

    def play(self, game: Craps, games: int) -> None:
        for _ in range(games):
            won = game.play()
            self.wins += won
            self.lengths[game.roll_count] += 1
            if len(self.first) < self.KEPT:
                self.first.append((won, game.roll_count))

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def mean_rolls(self) -> float:
        return sum(rolls * games for rolls, games in self.lengths.items()) / self.games
