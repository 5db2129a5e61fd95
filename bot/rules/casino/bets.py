"""Bets that one turn settles: roulette, the coin and the die."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.message import Message, Value


def odds_text(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


@dataclass(frozen=True)
class Bet:
    """Wins `pays` to 1 when the turn's result is one of `covers`."""

    name: str
    covers: frozenset[str]
    pays: int
    shown: Message | None = field(default=None, compare=False)  # where its name is a word

    @property
    def title(self) -> Value:
        return self.shown or self.name

    def returns(self, result: str, stake: int) -> int:
        """The chips handed back, stake included."""
        return stake * (self.pays + 1) if result in self.covers else 0

    def edge(self, results: Collection[str]) -> Fraction:
        """The share of a stake that the house keeps, over equally likely `results`."""
        return 1 - Fraction(sum(self.returns(result, 1) for result in results), len(results))
