"""A side of the coin, a face of the die or a throw of dice, as people type it."""

import re

from bot.reading.translated import or_translated
from bot.rules.casino.bets import Bet
from bot.rules.casino.coin import SIDES, call_bet
from bot.rules.casino.die import FACES, MAX_DICE, MAX_SIDES, Throw, guess_bet
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_case

_NOTATION = re.compile(r"(\d*)d(\d+|%)(?:(k[hl]?|d[hl]?)(\d*))?((?:[-+]\d{1,6})*)")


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


def parse_throw(text: str) -> Throw:
    match = len(text) <= 60 and _NOTATION.fullmatch(without_case(text).replace("−", "-"))
    if not match:
        raise RuleError(
            "{text} is not a roll that I can read. I roll one kind of die at a time: try `d20`, "
            "`2d6+3`, or `4d6kh3` to keep the highest three.",
            text=quote(text),
        )
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise RuleError(
            "I roll 1 to {max_dice} dice of 2 to {max_sides} sides. Try `2d6`.",
            max_dice=MAX_DICE,
            max_sides=MAX_SIDES,
        )
    rule, some = match[3] or "", int(match[4] or 1)
    keep = count - some if rule.startswith("d") else some if rule else count
    if not 1 <= keep <= count:
        raise RuleError(
            "That would keep {keep} of {count} dice. Try `4d6kh3`.", keep=keep, count=count
        )
    bonus = sum(map(int, re.findall(r"[-+]\d+", match[5])))
    return Throw(count, sides, keep, rule not in ("kl", "dh"), bonus)
