"""Amounts of chips, as people type them."""

import re
import unicodedata
from fractions import Fraction

from bot.reading.translated import or_translated
from bot.rules.casino.stakes import MAX_STAKE, Stake
from bot.rules.errors import RuleError
from bot.rules.message import mark_term, message, term
from bot.rules.text import quote, without_controls

_FORMS = message("Try `250`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`.")
mark_term("stake", "chips")  # as in 100 chips
WORDS = (term("stake", "half"), term("stake", "all"), term("stake", "max"))
_LONGEST = 40
_SHARES = {"all": "1", "all in": "1", "all-in": "1", "allin": "1"}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_HOW_MANY = {"": 1, "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_IN_WORDS = re.compile(rf"({'|'.join(_HOW_MANY)})[ -]?({'|'.join(_PARTS)})s?")
_CURRENCY = re.compile(r"^([-−+]?)[$€£¥₹🪙] ?|(?<=[\dkm]) ?[$€£¥₹🪙]$")
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
_AMOUNT = re.compile(
    r"(?P<sign>[-−+]?) ?"
    r"(?P<whole>\d{1,3}(?:[, _']\d{3})+|\d{1,3}(?:\.\d{3}){2,}|\d*)(?P<part>[.,]\d+)?"
    r"(?:e(?P<power>[-+]?\d{1,2}))? ?(?P<unit>[km%]?)(?: ?chips?)?"
)


def _fraction(text: str) -> Stake | None:
    """A share of the balance, as in `3/4`, `½` or `two thirds`."""
    typed = unicodedata.normalize("NFKC", text).strip().lower().replace("\N{FRACTION SLASH}", "/")
    if words := _IN_WORDS.fullmatch(typed):
        above, below = _HOW_MANY[words[1]], _PARTS[words[2]]
    elif figures := re.fullmatch(r"(\d{1,3}) ?/ ?(\d{1,3})", typed):
        above, below = int(figures[1]), int(figures[2])
    else:
        return None
    if not 0 < above < below:
        raise RuleError(
            "{text} is not a part of your chips. Try `1/4`, `half` or `all`.", text=quote(text)
        )
    return Stake(share=Fraction(above, below))


@or_translated("stake")
def parse_stake(text: str) -> Stake:
    typed = without_controls(text).lower() if len(text.strip()) <= _LONGEST else ""
    if typed in _SHARES:
        return Stake(share=Fraction(_SHARES[typed]))
    if typed in ("max", "maximum"):
        return Stake()
    if typed and (share := _fraction(text)):
        return share
    match = _AMOUNT.fullmatch(typed if "%" in typed else _CURRENCY.sub(r"\1", typed, count=1))
    if not match or not (match["whole"] or match["part"]):
        raise RuleError("{text} is not an amount of chips. {forms}", text=quote(text), forms=_FORMS)
    part, unit = match["part"] or "", match["unit"]
    # In much of the world 1,5 is one and a half and 1.000 is a thousand.
    if part.startswith(",") or (len(part) == 4 and not unit and not match["power"]):
        raise RuleError(
            "{text} could be read two ways. Use a comma only between thousands, as in `1,500`, "
            "and a point only for a fraction, as in `1.5k`.",
            text=quote(text),
        )
    value = Fraction((re.sub(r"\D", "", match["whole"]) or "0") + part)
    value *= Fraction(10) ** int(match["power"] or 0)
    if value == 0 or match["sign"] in ("-", "−"):
        raise RuleError(
            "It takes at least 1 chip, so {text} will not do. {forms}",
            text=quote(text),
            forms=_FORMS,
        )
    if unit == "%":
        if value > 100:
            raise RuleError("You cannot stake more than 100% of your chips. Try `25%` or `all`.")
        return Stake(share=value / 100)
    value *= _SCALES[unit]
    if value.denominator != 1:
        raise RuleError(
            "{text} is not a whole number of chips. {forms}", text=quote(text), forms=_FORMS
        )
    if value > MAX_STAKE:
        raise RuleError(
            "{text} is over the limit of {max_stake} chips. Try `max`.",
            text=quote(text),
            max_stake=MAX_STAKE,
        )
    return Stake(chips=int(value))
