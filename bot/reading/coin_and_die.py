"""Read a side of the coin, a face of the die or a roll of dice."""

import re

from bot.reading.translated import or_translated
from bot.rules.casino.bets import Bet
from bot.rules.casino.coin import SIDES, call_bet
from bot.rules.casino.die import FACES, MAX_DICE, MAX_SIDES, Throw, guess_bet
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_case, without_controls

_NOTATION = re.compile(r"(\d*)d(\d+|%)(?:(k[hl]?|d[hl]?)(\d*))?((?:[-+]\d{1,6})*)")
_BEFORE_MORE_DICE = re.compile(r"([-+])(?=\d*d)")
# Without its space, `1d20 5` would be a d205, and `8d6 d4` would drop four dice.
_MISSING_SIGN = re.compile(r"[\d%] \d|d ?(?:\d+|%) d(?![hl])")
_MAX_LENGTH = 60


@or_translated("coin")
def parse_call(text: str) -> Bet:
    for side in SIDES:
        if without_case(text).rstrip(".!") in (side, side[:-1], side[0]):
            return call_bet(side)
    raise RuleError("{text} is not a side of the coin. Call `heads` or `tails`.", text=quote(text))


def parse_face(text: str) -> Bet:
    if text.strip() not in FACES:
        raise RuleError("{text} is not a face of the die. Try `4`.", text=quote(text))
    return guess_bet(int(text), len(FACES))


def _unreadable(text: str) -> RuleError:
    return RuleError(
        "{text} is not a roll that I can read. Try `d20`, `2d6+3`, `1d6+1d20`, or `4d6kh3` to "
        "keep the highest three.",
        text=quote(text),
    )


def _out_of_range() -> RuleError:
    return RuleError(
        "I roll 1 to {max_dice} dice of 2 to {max_sides} sides. Try `2d6`.",
        max_dice=MAX_DICE,
        max_sides=MAX_SIDES,
    )


def _notation(text: str) -> str:
    if len(text) > _MAX_LENGTH or _MISSING_SIGN.search(without_controls(text).lower()):
        raise _unreadable(text)
    return without_case(text).replace("−", "-")


def parse_roll(text: str) -> list[tuple[int, Throw]]:
    """Read a sum such as `1d20+3-1d4`. Each throw comes with its sign, 1 or -1."""
    parts = ["+", *_BEFORE_MORE_DICE.split(_notation(text))]
    if not all(map(_NOTATION.fullmatch, parts[1::2])):
        raise _unreadable(text)
    roll = [
        (-1 if sign == "-" else 1, parse_throw(part))
        for sign, part in zip(parts[::2], parts[1::2], strict=True)
    ]
    if sum(throw.count for _, throw in roll) > MAX_DICE:
        raise _out_of_range()
    return roll


def parse_throw(text: str) -> Throw:
    """Read a throw of one kind of die, such as `4d6kh3+2`."""
    match = _NOTATION.fullmatch(_notation(text))
    if not match:
        raise _unreadable(text)
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise _out_of_range()
    rule, some = match[3] or "", int(match[4] or 1)
    keep = count - some if rule.startswith("d") else some if rule else count
    if not 1 <= keep <= count:
        raise RuleError(
            "That would keep {keep} of {count} dice. Try `4d6kh3`.", keep=keep, count=count
        )
    bonus = sum(map(int, re.findall(r"[-+]\d+", match[5])))
    return Throw(count, sides, keep, rule not in ("kl", "dh"), bonus)
