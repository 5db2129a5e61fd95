"""How many chips a bet is for."""

from dataclasses import dataclass
from fractions import Fraction

from bot.rules.errors import RuleError, TooFewChipsError
from bot.rules.text import count

MAX_STAKE = 1_000_000


@dataclass(frozen=True)
class Stake:
    """A number of chips, or a share of the balance. With neither, as much as is allowed."""

    chips: int | None = None
    share: Fraction | None = None

    def each(self, balance: int, limit: int = MAX_STAKE, bets: int = 1, placed: int = 0) -> int:
        """The chips on each of `bets` bets, with `placed` already counting towards the limit.

        A number goes on every bet; a share is divided among them.
        """
        room = max(limit - placed, 0)
        if self.chips is not None:
            each = self.chips
        elif self.share is not None:
            each = int(balance * self.share) // bets
        else:
            each = max(min(balance, room) // bets, 1)
        total = each * bets
        possible = min(balance, room) >= bets
        if total > room:
            advice = "Use `max` to stake the most you can." if possible else ""
            raise RuleError(
                f"That would put {count(total + placed, 'chip')} at stake, and the limit for all "
                f"your bets together is {limit:,}. {advice}".strip()
            )
        if total > balance or balance < bets:
            advice = " Try `all`." if possible else ""
            raise TooFewChipsError(
                f"That takes {count(total or bets, 'chip')} and you have {balance:,}.{advice}"
            )
        if each == 0:
            advice = " Try `1`." if possible else ""
            raise RuleError(f"That is less than 1 chip a bet, since you have {balance:,}.{advice}")
        return each
