"""Every craps bet: how a roll settles it, and how people write it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from bot.rules.craps import POINTS, Faces, decide
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote

LOSS = Fraction(-1)
PUSH = Fraction(0)
EVEN = Fraction(1)

LINES = ("pass", "don't pass", "come", "don't come")
# Each kind of odds, and the bet that it backs.
ODDS = {f"{line} odds": line for line in LINES}
MOST_ODDS = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}
MOST_LAID = 6

_TRUE_ODDS = {n: Fraction(6, 6 - abs(n - 7)) for n in POINTS}
_PLACE = {4: "9/5", 5: "7/5", 6: "7/6", 8: "7/6", 9: "7/5", 10: "9/5"}
_HARD = {4: 7, 6: 9, 8: 9, 10: 7}
# Bets on the next roll alone: what each winning total pays.
_ONE_ROLL = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 3},
    "any seven": {7: 4},
    "any craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "three": {3: 15},
    "yo": {11: 15},
    "twelve": {12: 30},
}
_FORMS = "Try `pass`, `don't pass`, `come`, `odds`, `field`, `place 6`, `hard 8` or `yo`."


@dataclass(frozen=True)
class CrapsBet:
    """`number` is the bet's own point, or the number that it names."""

    kind: str
    number: int | None = None

    @property
    def name(self) -> str:
        return self.kind if self.number is None else f"{self.kind} {self.number}"

    @property
    def against(self) -> bool:
        return self.kind.startswith("don't")

    @property
    def contract(self) -> bool:
        """A line bet that has its point stays on the table until the dice decide it."""
        return self.kind in LINES and self.number is not None

    def outcome(self, faces: Faces, come_out: bool) -> Fraction | None:
        """The profit on each chip, or None if this roll leaves the bet standing."""
        total = sum(faces)
        if self.kind in _ONE_ROLL:
            return Fraction(_ONE_ROLL[self.kind].get(total, LOSS))
        made = decide(self.number, total)
        if made is None:
            return None
        if self.kind in LINES:
            if self.against and self.number is None and total == 12:
                return PUSH
            return EVEN if made != self.against else LOSS
        assert self.number is not None
        if self.kind == "hard":
            return Fraction(_HARD[self.number]) if made and faces[0] == faces[1] else LOSS
        if self.kind == "place":
            return None if come_out else Fraction(_PLACE[self.number]) if made else LOSS
        if self.against:
            return LOSS if made else 1 / _TRUE_ODDS[self.number]
        return PUSH if come_out else _TRUE_ODDS[self.number] if made else LOSS

    def after(self, faces: Faces) -> "CrapsBet":
        """The bet after a roll that left it standing: a new line bet has found its point."""
        return replace(self, number=sum(faces)) if self.number is None else self


def winnings(stake: int, profit: Fraction) -> int:
    """Whole chips, rounded down."""
    return floor(stake * profit)


_SPELLINGS = {
    "pass": "passline line p",
    "don't pass": "dontpass dontpassline dont dp nopass dontpassbar",
    "come": "c",
    "don't come": "dontcome dc",
    "pass odds": "passodds passlineodds takeodds",
    "don't pass odds": "dontpassodds dontodds dpodds",
    "come odds": "comeodds",
    "don't come odds": "dontcomeodds dcodds",
    "odds": "freeodds",  # whichever bet has the number; the table works that out
    "lay odds": "layodds",
    "place": "placebet",
    "hard": "hardway hardways h",
    "field": "thefield",
    "any seven": "any7 7 bigred",
    "any craps": "anycraps craps",
    "two": "2 aces snakeeyes",
    "three": "3 acedeuce",
    "yo": "11 yo11 yoleven",
    "twelve": "12 boxcars midnight",
}
_KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in (kind, *words.split())}
_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGITS = {word: str(number) for number, word in enumerate(_WORDS, 2)}

SUGGESTIONS = (
    *LINES,
    "odds",
    "field",
    *(f"place {n}" for n in _PLACE),
    *(f"hard {n}" for n in _HARD),
    *(kind for kind in _ONE_ROLL if kind != "field"),
)


def parse_craps_bet(text: str) -> CrapsBet:
    typed = re.sub(r"[-_'’‘`´]", "", fold(text[:80])).replace("donot", "dont")
    typed = re.sub("|".join(_DIGITS), lambda word: _DIGITS[word[0]], typed).removesuffix("bet")
    if typed in _KINDS:
        bet = CrapsBet(_KINDS[typed])
    elif match := re.fullmatch(r"(?:([a-z]+?)(?:on)?(?:the)?)?(\d{1,2})([a-z]*)", typed):
        kind = _KINDS.get((match[1] or "") + match[3] or "place", "")
        bet = CrapsBet(kind, int(match[2]))
    else:
        bet = CrapsBet("")
    if (
        not bet.kind
        or len(text) > 80
        or (bet.kind in (*LINES, *_ONE_ROLL) and bet.number is not None)
    ):
        raise RuleError(f"{quote(text)} is not a craps bet. {_FORMS}")
    if bet.kind == "hard" and bet.number not in _HARD:
        raise RuleError("A hard way is on 4, 6, 8 or 10. Try `hard 8`.")
    if bet.number not in POINTS and (bet.kind == "place" or bet.number is not None):
        raise RuleError(f"That bet goes on 4, 5, 6, 8, 9 or 10. Try `{bet.kind} 6`.")
    return bet
