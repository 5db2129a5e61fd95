"""A craps bet in plain words, worked out by trying every roll on the code that pays."""

from collections.abc import Collection, Sequence
from math import lcm

from bot.rules.casino.craps import ROLLS, Faces
from bot.rules.casino.craps_bets import BOXES, CrapsBet, Kind


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _named(rolls: Collection[Faces]) -> str:
    words = []
    for total in sorted({sum(faces) for faces in rolls}):
        ways = [faces for faces in ROLLS if sum(faces) == total]
        some = [f"{a}+{b}" for a, b in ways if a <= b and (a, b) in rolls]
        if all(faces in rolls for faces in ways):
            words.append(str(total))
        else:
            words.append(some[0] if len(some) == 1 and len(rolls) <= 2 else f"any other {total}")
    return _either(words)


def terms(bet: CrapsBet, come_out: bool = False) -> str:
    """What the next roll can do to it: 'wins on 6, loses on 7'."""
    if come_out and bet.kind in BOXES:
        return "**off** until there is a point, so a come-out 7 cannot take it"
    rates = {faces: bet.outcome(faces, come_out) for faces in ROLLS}
    decided = {faces: rate for faces, rate in rates.items() if rate is not None}
    won, lost, level = (
        [faces for faces, rate in decided.items() if (rate > 0) - (rate < 0) == sign]
        for sign in (1, -1, 0)
    )
    if come_out and bet.kind is Kind.COME_ODDS:
        return f"**off** on a come-out roll, and returned on {_named(level)}"
    text = f"wins on {_named(won)}, loses on "
    text += "anything else" if len(decided) == len(ROLLS) else _named(lost)
    if level:
        text += f", is returned on {_named(level)}"
    if bet.number is None and len(decided) < len(ROLLS):
        needs = "must not come again" if bet.against else "must come again"
        text += f"; any other number becomes its point, which {needs} before a 7"
    return text


def unit(bet: CrapsBet) -> int:
    """The stakes that lose nothing to rounding are the multiples of this."""
    return lcm(*(rate.denominator for faces in ROLLS if (rate := bet.outcome(faces, False))))
