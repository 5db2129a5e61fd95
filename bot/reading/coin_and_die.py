"""A side of the coin or a face of the die, as people type it."""

from bot.rules.casino.bets import Bet
from bot.rules.casino.coin import SIDES, call_bet
from bot.rules.casino.die import FACES, guess_bet
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote


def parse_call(text: str) -> Bet:
    for side in SIDES:
        if fold(text).rstrip(".!") in (side, side[:-1], side[0]):
            return call_bet(side)
    raise RuleError(f"{quote(text)} is not a side of the coin. Call `heads` or `tails`.")


def parse_face(text: str) -> Bet:
    if text.strip() not in FACES:
        raise RuleError(f"{quote(text)} is not a face of the die. Try `4`.")
    return guess_bet(int(text), len(FACES))
