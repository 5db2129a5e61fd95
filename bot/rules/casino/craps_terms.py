"""A craps bet in plain words, worked out by trying every roll on the code that pays."""

from collections.abc import Collection
from functools import cache
from math import lcm

from bot.rules.casino.craps import ROLLS, Faces
from bot.rules.casino.craps_bets import BOXES, LINES, ONE_ROLL, CrapsBet, Kind
from bot.rules.message import Message, Value, either, joined, message


def _named(rolls: Collection[Faces]) -> Message:
    words: list[Value] = []
    for total in sorted({sum(faces) for faces in rolls}):
        ways = [faces for faces in ROLLS if sum(faces) == total]
        some = [f"{a}+{b}" for a, b in ways if a <= b and (a, b) in rolls]
        if all(faces in rolls for faces in ways):
            words.append(str(total))
        else:
            words.append(
                some[0]
                if len(some) == 1 and len(rolls) <= 2
                else message("any other {total}", total=total)
            )
    return either(words)


@cache
def terms(bet: CrapsBet, come_out: bool = False, *, brief: bool = False) -> Message:
    """Say what the next roll can do to it: 'wins on 6, loses on 7'."""
    if come_out and bet.kind in BOXES:
        return message("**off** until there is a point, so a come-out 7 cannot take it")
    rates = {faces: bet.outcome(faces, come_out) for faces in ROLLS}
    decided = {faces: rate for faces, rate in rates.items() if rate is not None}
    won, lost, level = (
        [faces for faces, rate in decided.items() if (rate > 0) - (rate < 0) == sign]
        for sign in (1, -1, 0)
    )
    if come_out and bet.kind is Kind.COME_ODDS:
        return message("**off** on a come-out roll, and returned on {level}", level=_named(level))
    rolls = {"won": _named(won), "lost": _named(lost), "level": _named(level)}
    if len(decided) == len(ROLLS):
        return message("wins on {won}, loses on anything else", **rolls)
    text = message("wins on {won}, loses on {lost}", **rolls)
    if level:
        text = message("wins on {won}, loses on {lost}, is returned on {level}", **rolls)
    if brief or bet.number is not None:
        return text
    point = (
        message("any other number becomes its point, which must not come again before a 7")
        if bet.against
        else message("any other number becomes its point, which must come again before a 7")
    )
    return joined((text, point), "; ")


@cache
def reason(bet: CrapsBet, faces: Faces, returned: bool) -> Message:
    """Say why this roll decided a bet: '3 + 5 is an easy 8, not a pair'."""
    total, dice = sum(faces), f"{faces[0]} + {faces[1]}"
    roll = f"{dice} = {total}"
    rates = {each: bet.outcome(each, False) for each in ROLLS}
    won = [each for each, rate in rates.items() if rate and rate > 0]
    if bet.kind in ONE_ROLL or bet.kind is Kind.HOP:
        if faces in won:
            return message("its one roll was {roll}", roll=roll)
        return message("its one roll was {roll}, and it needed {won}", roll=roll, won=_named(won))
    if bet.kind in LINES and bet.number is None:
        if returned:
            return message("its first roll was {roll}, which is a tie", roll=roll)
        alike = _named([each for each, rate in rates.items() if rate == rates[faces]])
        if faces in won:
            return message("its first roll was {roll}, and {rolls} wins", roll=roll, rolls=alike)
        return message("its first roll was {roll}, and {rolls} loses", roll=roll, rolls=alike)
    if returned:
        return message("{roll} was a come-out roll, when these odds are off", roll=roll)
    if bet.kind is Kind.HARD and total != 7:
        if faces in won:
            return message("{dice} makes {total} with a pair", dice=dice, total=total)
        return message("{dice} is an easy {total}, not a pair", dice=dice, total=total)
    other = (bet.number or 0) if total == 7 else 7
    return message("{roll} came before {other}", roll=roll, other=other)


def unit(bet: CrapsBet) -> int:
    """Return the smallest stake whose multiples lose nothing to rounding."""
    return lcm(*(rate.denominator for faces in ROLLS if (rate := bet.outcome(faces, False))))
