"""Bets that one turn settles: roulette, the coin and the die."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.rules.message import Message, Value


def odds_text(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


@dataclass(frozen=True)
class Bet:
    """A bet wins `pays` to 1 when the turn's result is one of `covers`."""

    name: str  # which is stored
    covers: frozenset[str]
    pays: int
    shown: Message | None = field(default=None, compare=False)  # where its name is a word

    @property
    def title(self) -> Value:
        return self.shown or self.name

    def returns(self, result: str, stake: int) -> int:
        """Return the chips handed back, stake included."""
        return stake * (self.pays + 1) if result in self.covers else 0

    def edge(self, results: Collection[str]) -> Fraction:
        """Return the share of a stake that the house keeps, over equally likely `results`."""
        return 1 - Fraction(sum(self.returns(result, 1) for result in results), len(results))


@dataclass(frozen=True)
class Outcome:
    """What one spin, toss or roll did for one player."""

    returned: int  # the chips handed back, stakes included
    net: int
    staked: bool
    finished: bool = False  # a game of craps can take many rolls
    won: bool | None = None  # None if they broke even, or have not finished
    game_net: int = 0
    by_play: tuple[tuple[int, int], ...] = ()  # at a shared table, each play's ID and its net

    def ending(self, won: bool | None, game_net: int) -> "Outcome":
        """Return this outcome as the last of its game."""
        return replace(self, finished=True, won=won, game_net=game_net)


def verdict(gain: int | Fraction) -> bool | None:
    """Return True for a win, False for a loss and None for breaking even."""
    return gain > 0 if gain else None


def settle(stakes: Iterable[tuple[Bet, int]], result: str) -> Outcome:
    """Settle a player's bets. If all are for fun, they are judged as if each had one chip."""
    stakes = list(stakes)
    at_stake = sum(chips for _, chips in stakes)
    returned = sum(bet.returns(result, chips) for bet, chips in stakes)
    net = returned - at_stake
    gain = net if at_stake else sum(bet.returns(result, 1) - 1 for bet, _ in stakes)
    return Outcome(returned, net, at_stake > 0).ending(verdict(gain), net)
