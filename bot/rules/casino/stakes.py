"""Work out how many chips a bet is for."""

from dataclasses import dataclass
from fractions import Fraction

from bot.rules.errors import RuleError, TooFewChipsError
from bot.rules.message import joined, message, plural

MAX_STAKE = 1_000_000


@dataclass(frozen=True)
class Stake:
    """A stake is a number of chips, a share of the balance, or else as much as is allowed."""

    chips: int | None = None
    share: Fraction | None = None

    def each(self, balance: int, limit: int = MAX_STAKE, bets: int = 1, placed: int = 0) -> int:
        """Return the chips on each of `bets` bets. Those already `placed` count towards the limit.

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
            over = plural(
                "That would put {n} chip at stake, and the limit for all your bets together is "
                "{limit}.",
                "That would put {n} chips at stake, and the limit for all your bets together is "
                "{limit}.",
                total + placed,
                limit=limit,
            )
            advice = message("Use `max` to stake the most you can.")
            raise RuleError(joined((over, advice if possible else ""), " "))
        if total > balance or balance < bets:
            short = plural(
                "That takes {n} chip and you have {balance}.",
                "That takes {n} chips and you have {balance}.",
                total or bets,
                balance=balance,
            )
            raise TooFewChipsError(joined((short, message("Try `all`.") if possible else ""), " "))
        if each == 0:
            small = message(
                "That is less than 1 chip a bet, since you have {balance}.", balance=balance
            )
            raise RuleError(joined((small, message("Try `1`.") if possible else ""), " "))
        return each
