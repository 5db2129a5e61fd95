"""Every craps bet, and how a roll settles it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import floor

from bot.rules.casino.craps import POINTS, Faces, decide
from bot.rules.message import Message, joined, mark_term, message, term

LOSS = Fraction(-1)
PUSH = Fraction(0)
EVEN = Fraction(1)


class Kind(StrEnum):
    """A kind of craps bet. The values are stored, and are the bets' names."""

    PASS = mark_term("craps", "pass")
    DONT_PASS = mark_term("craps", "don't pass")
    COME = mark_term("craps", "come")
    DONT_COME = mark_term("craps", "don't come")
    PASS_ODDS = mark_term("craps", "pass odds")
    DONT_PASS_ODDS = mark_term("craps", "don't pass odds")
    COME_ODDS = mark_term("craps", "come odds")
    DONT_COME_ODDS = mark_term("craps", "don't come odds")
    # These two are asked for, and the table works out which of the four above they mean.
    ANY_ODDS = mark_term("craps", "odds")
    LAID_ODDS = mark_term("craps", "lay odds")
    PLACE = mark_term("craps", "place")
    BUY = mark_term("craps", "buy")
    LAY = mark_term("craps", "lay")
    HARD = mark_term("craps", "hard")
    HOP = mark_term("craps", "hop")
    HORN = mark_term("craps", "horn")
    FIELD = mark_term("craps", "field")
    ANY_SEVEN = mark_term("craps", "any seven")
    ANY_CRAPS = mark_term("craps", "any craps")
    TWO = mark_term("craps", "two")
    THREE = mark_term("craps", "three")
    YO = mark_term("craps", "yo")
    TWELVE = mark_term("craps", "twelve")


PASSES = (Kind.PASS, Kind.DONT_PASS)
COMES = (Kind.COME, Kind.DONT_COME)
LINES = (*PASSES, *COMES)
# Each kind of odds, and the bet that it backs.
ODDS = {
    Kind.PASS_ODDS: Kind.PASS,
    Kind.DONT_PASS_ODDS: Kind.DONT_PASS,
    Kind.COME_ODDS: Kind.COME,
    Kind.DONT_COME_ODDS: Kind.DONT_COME,
}
ODDS_BEHIND = {line: odds for odds, line in ODDS.items()}
LOOSE_ODDS = (Kind.ANY_ODDS, Kind.LAID_ODDS)
# These are off on a come-out roll, and stay up when they win.
BOXES = (Kind.PLACE, Kind.BUY)
MOST_ODDS = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}
MOST_LAID = 6
HARD_WAYS = {4: 7, 6: 9, 8: 9, 10: 7}
# Bets on the next roll alone: what each winning total pays.
ONE_ROLL: dict[Kind, Mapping[int, int | Fraction]] = {
    Kind.FIELD: {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3},
    Kind.ANY_SEVEN: {7: 4},
    Kind.ANY_CRAPS: {2: 7, 3: 7, 12: 7},
    Kind.TWO: {2: 30},
    Kind.THREE: {3: 15},
    Kind.YO: {11: 15},
    Kind.TWELVE: {12: 30},
    # A quarter wins at 30:1 or 15:1, and the other three are lost.
    Kind.HORN: {2: Fraction(27, 4), 3: 3, 11: 3, 12: Fraction(27, 4)},
}

_AGAINST = (Kind.DONT_PASS, Kind.DONT_COME, Kind.DONT_PASS_ODDS, Kind.DONT_COME_ODDS)
_COMMISSION = Fraction(1, 20)
_TRUE_ODDS = {n: Fraction(6, 6 - abs(n - 7)) for n in POINTS}
_PLACE = {4: "9/5", 5: "7/5", 6: "7/6", 8: "7/6", 9: "7/5", 10: "9/5"}


@dataclass(frozen=True)
class CrapsBet:
    """A craps bet. `number` is its point or the number it names; a hop on 2 and 5 has 25."""

    kind: Kind
    number: int | None = None

    @property
    def title(self) -> Message:
        numbers = str(self.number or "")
        numbers = "-".join(numbers) if self.kind is Kind.HOP else numbers
        return joined((term("craps", self.kind.value), numbers), " ")

    @property
    def label(self) -> Message:
        """Return the name to show on a table, where a bare number after a line bet would puzzle."""
        if not self.contract:
            return self.title
        line = CrapsBet(self.kind).title
        if self.kind in PASSES:  # its point is the table's
            return line
        return message("{bet} (point {point})", bet=line, point=self.number or 0)

    @cached_property
    def name(self) -> str:
        return str(self.title)

    @property
    def against(self) -> bool:
        return self.kind in _AGAINST

    @property
    def contract(self) -> bool:
        """Return whether this is a line bet with a point, which cannot be taken down."""
        return self.kind in LINES and self.number is not None

    def outcome(self, faces: Faces, come_out: bool) -> Fraction | None:
        """Return the profit on each chip, or None if this roll leaves the bet standing."""
        total = sum(faces)
        if self.kind in ONE_ROLL:
            return Fraction(ONE_ROLL[self.kind].get(total, LOSS))
        if self.kind is Kind.HOP:
            hit = 10 * min(faces) + max(faces) == self.number
            return Fraction(30 if faces[0] == faces[1] else 15) if hit else LOSS
        made = decide(self.number, total)
        if made is None:
            return None
        if self.kind in LINES:
            if self.against and self.number is None and total == 12:
                return PUSH
            return EVEN if made != self.against else LOSS
        assert self.number is not None
        if self.kind is Kind.HARD:
            return Fraction(HARD_WAYS[self.number]) if made and faces[0] == faces[1] else LOSS
        if self.kind is Kind.PLACE:
            return None if come_out else Fraction(_PLACE[self.number]) if made else LOSS
        if self.kind is Kind.BUY:
            return None if come_out else _TRUE_ODDS[self.number] - _COMMISSION if made else LOSS
        if self.kind is Kind.LAY:
            return LOSS if made else (1 - _COMMISSION) / _TRUE_ODDS[self.number]
        if self.against:
            return LOSS if made else 1 / _TRUE_ODDS[self.number]
        return PUSH if come_out else _TRUE_ODDS[self.number] if made else LOSS

    def after(self, faces: Faces) -> "CrapsBet":
        """Return the bet after a roll that left it standing. A new line bet gains its point."""
        return replace(self, number=sum(faces)) if self.number is None else self


def winnings(stake: int, profit: Fraction) -> int:
    """Return the profit in whole chips, rounded down."""
    return floor(stake * profit)
