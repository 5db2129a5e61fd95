"""The one parser for amounts of chips."""

import re
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.errors import RuleError
from bot.rules.text import count, quote, tidy

MAX_STAKE = 1_000_000

_FORMS = "Try `250`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`."
_LONGEST = 40
_SHARES = {"all": "1", "all in": "1", "all-in": "1", "allin": "1", "half": "1/2"}
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_AMOUNT = re.compile(
    r"(?P<sign>[-−+]?) ?"
    r"(?P<whole>\d{1,3}(?:[, _']\d{3})+|\d*)(?P<part>[.,]\d+)?"
    r" ?(?P<unit>[km%]?)(?: ?chips?)?"
)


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
        if total > room:
            raise RuleError(
                f"That would put {count(total + placed, 'chip')} at stake, and the limit for all "
                f"your bets together is {limit:,}. Use `max` to stake the most you can."
            )
        if total > balance or balance == 0:
            raise RuleError(
                f"That takes {count(total or bets, 'chip')} and you have {balance:,}. "
                + ("Try `all`, or collect" if balance else "Collect")
                + " more with `/daily`."
            )
        if each == 0:
            raise RuleError(f"That is less than 1 chip a bet, since you have {balance:,}. Try `1`.")
        return each


def parse_stake(text: str) -> Stake:
    typed = tidy(text).lower() if len(text.strip()) <= _LONGEST else ""
    if typed in _SHARES:
        return Stake(share=Fraction(_SHARES[typed]))
    if typed in ("max", "maximum"):
        return Stake()
    match = _AMOUNT.fullmatch(typed)
    if not match or not (match["whole"] or match["part"]):
        raise RuleError(f"{quote(text)} is not an amount of chips. {_FORMS}")
    part, unit = match["part"] or "", match["unit"]
    # In much of the world 1,5 is one and a half and 1.000 is a thousand.
    if part.startswith(",") or (len(part) == 4 and not unit):
        raise RuleError(
            f"{quote(text)} could be read two ways. Use a comma only between thousands, as in "
            "`1,500`, and a point only for a fraction, as in `1.5k`."
        )
    value = Fraction((re.sub(r"\D", "", match["whole"]) or "0") + part)
    if value == 0 or match["sign"] in ("-", "−"):
        raise RuleError(f"A stake is at least 1 chip, so {quote(text)} will not do. {_FORMS}")
    if unit == "%":
        if value > 100:
            raise RuleError("You cannot stake more than 100% of your chips. Try `25%` or `all`.")
        return Stake(share=value / 100)
    value *= _SCALES[unit]
    if value.denominator != 1:
        raise RuleError(f"{quote(text)} is not a whole number of chips. {_FORMS}")
    if value > MAX_STAKE:
        raise RuleError(f"{quote(text)} is over the limit of {MAX_STAKE:,} chips. Try `max`.")
    return Stake(chips=int(value))
