"""Read amounts of chips as people type them, in any language."""

import re
import unicodedata
from fractions import Fraction

from bot.reading.translated import or_translated, spellings
from bot.rules.casino.stakes import MAX_STAKE, Stake
from bot.rules.errors import RuleError
from bot.rules.message import mark_term, message, term
from bot.rules.text import quote, without_controls

_FORMS = message("Try `250`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`.")
mark_term("stake", "chips")  # as in 100 chips
mark_term("stake, other spellings", "chips")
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
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[,. _'’])\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?P<point>[.,])(?P<part>\d+))?"
    r"(?:e(?P<power>[-+]?\d{1,2}))? ?(?P<unit>[km%]?)"
)


def _without_currency(typed: str) -> str:
    """Remove a currency's sign, or the word for chips in any language."""
    words = "|".join(
        re.escape(word.lower()) for word, name in spellings("stake") if name == "chips"
    )
    typed = re.sub(rf" ?(?:chips?|{words})$", "", typed)
    return typed if "%" in typed else _CURRENCY.sub(r"\1", typed, count=1)


def _number(match: re.Match[str]) -> Fraction | None:
    """Return the number before any unit, or None if it could be read two ways.

    Chips are whole, so a point or a comma before exactly three digits marks thousands. That does
    not settle `1.500k`, since a unit may follow a fraction.
    """
    whole, part, unit = match["whole"], match["part"] or "", match["unit"]
    scaled = bool(unit or match["power"])
    if scaled and not part and match["group"] in (",", "."):
        if unit != "%" or whole.count(match["group"]) > 1 or whole.endswith("000"):
            return None
        whole, part = whole.split(match["group"])  # as in 33.333%
    elif part and (match["point"] == match["group"] or (len(part) > 2 and not scaled)):
        return None
    digits = re.sub(r"\D", "", whole) + part
    return int(digits) * Fraction(10) ** (int(match["power"] or 0) - len(part))


def _fraction(text: str) -> Stake | None:
    """Read a share of the balance, as in `3/4`, `½` or `two thirds`."""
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
    match = _AMOUNT.fullmatch(_without_currency(typed))
    if not match or not (match["whole"] or match["part"]):
        raise RuleError("{text} is not an amount of chips. {forms}", text=quote(text), forms=_FORMS)
    value, unit = _number(match), match["unit"]
    if value is None:
        raise RuleError(
            "{text} could be read two ways. Try plain digits, such as `1500`.", text=quote(text)
        )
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
