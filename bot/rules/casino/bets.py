"""Stakes, and the bets that one turn settles."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.rules.errors import RuleError, TooFewChipsError
from bot.rules.message import Message, Value, joined, message, plural

MAX_STAKE = 1_000_000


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


def is_win(gain: int | Fraction) -> bool | None:
    """Return True for a win, False for a loss and None for breaking even."""
    if gain == 0:
        return None
    return gain > 0


def settle(stakes: Iterable[tuple[Bet, int]], result: str) -> Outcome:
    """Settle a player's bets. If all are for fun, they are judged as if each had one chip."""
    stakes = list(stakes)
    at_stake = sum(chips for _, chips in stakes)
    returned = sum(bet.returns(result, chips) for bet, chips in stakes)
    net = returned - at_stake
    gain = net if at_stake else sum(bet.returns(result, 1) - 1 for bet, _ in stakes)
    return Outcome(returned, net, at_stake > 0).ending(is_win(gain), net)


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
