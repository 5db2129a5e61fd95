"""Read craps bets as people type them."""

import re
from contextlib import suppress

from bot.reading.translated import or_translated
from bot.rules.casino.craps import POINTS, ROLLS
from bot.rules.casino.craps_bets import BOXES, COMES, HARD_WAYS, LINES, ONE_ROLL, CrapsBet, Kind
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.rules.text import quote, without_case, without_controls

_MAX_BETS = 10
_MAX_LENGTH = 80
_FORMS = message(
    "Try `pass`, `don't pass`, `come`, `odds`, `field`, `place 6`, `hard 8` or `yo`. "
    "An amount goes in `stake`."
)
_SPELLINGS = {
    Kind.PASS: "passline line p",
    Kind.DONT_PASS: "dontpass dontpassline dont dp nopass dontpassbar",
    Kind.COME: "c",
    Kind.DONT_COME: "dontcome dc",
    Kind.PASS_ODDS: "passodds passlineodds takeodds",
    Kind.DONT_PASS_ODDS: "dontpassodds dontodds dpodds",
    Kind.COME_ODDS: "comeodds",
    Kind.DONT_COME_ODDS: "dontcomeodds dcodds",
    Kind.ANY_ODDS: "freeodds",
    Kind.LAID_ODDS: "layodds",
    Kind.PLACE: "placebet",
    Kind.BUY: "buybet",
    Kind.LAY: "laybet",
    Kind.HOP: "hopping hops",
    Kind.HORN: "thehorn",
    Kind.HARD: "hardway hardways h",
    Kind.FIELD: "thefield",
    Kind.ANY_SEVEN: "any7 7 bigred",
    Kind.ANY_CRAPS: "anycraps craps",
    Kind.TWO: "2 aces snakeeyes",
    Kind.THREE: "3 acedeuce",
    Kind.YO: "11 yo11 yoleven",
    Kind.TWELVE: "12 boxcars midnight",
}
_KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in (kind.value, *words.split())}
_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGITS = {word: str(number) for number, word in enumerate(_WORDS, 2)}
_NUMBER = re.compile("|".join((r"\d+", *_WORDS)), re.IGNORECASE)
_POINT_NOTE = re.compile(rf"\([^\W\d]+ ?(?:{'|'.join(map(str, POINTS))})\)\s*$")

EVERY_BET = (
    *map(CrapsBet, (*LINES, Kind.ANY_ODDS, Kind.FIELD)),
    *(CrapsBet(Kind.PLACE, number) for number in POINTS),
    *(CrapsBet(Kind.HARD, number) for number in HARD_WAYS),
    *(CrapsBet(kind) for kind in ONE_ROLL if kind is not Kind.FIELD),
    *(CrapsBet(kind, number) for kind in (Kind.BUY, Kind.LAY) for number in POINTS),
    *(CrapsBet(Kind.HOP, 10 * a + b) for a, b in ROLLS if a <= b),
)


def parse_craps_bet(text: str) -> CrapsBet:
    """Read one bet. A table's `come (point 5)` is a come bet, since only the dice set a point."""
    if len(text) <= _MAX_LENGTH and (note := _POINT_NOTE.search(text)):
        with suppress(RuleError):
            if (bet := _parse(text[: note.start()])).kind in COMES:
                return bet
    return _parse(text)


@or_translated("craps")
def _parse(text: str) -> CrapsBet:
    typed = re.sub(r"[-_'’‘`´]", "", without_case(text[:_MAX_LENGTH])).replace("donot", "dont")
    typed = re.sub("[+/&]|and", "", typed).replace("one", "1") if typed.startswith("hop") else typed
    typed = re.sub("|".join(_DIGITS), lambda word: _DIGITS[word[0]], typed).removesuffix("bet")
    kind, number = _KINDS.get(typed), None
    numbered = re.fullmatch(r"(?:([a-z]+?)(?:on)?(?:the)?)?(\d{1,2})([a-z]*)", typed)
    if numbered and not kind:
        word = (numbered[1] or "") + numbered[3]
        kind, number = _KINDS.get(word) if word else Kind.PLACE, int(numbered[2])
    # Spaces and hyphens are gone by now, but `1-2` is not 12. Only a hop names two numbers.
    numbers = _NUMBER.findall(without_controls(text[:_MAX_LENGTH]))
    stray = (len(numbers) > 1 and kind is not Kind.HOP) or (
        kind in (*LINES, *ONE_ROLL) and number is not None
    )
    if not kind or len(text) > _MAX_LENGTH or stray:
        raise RuleError("{text} is not a craps bet. {forms}", text=quote(text), forms=_FORMS)
    if kind is Kind.HOP:
        faces = divmod(number or 0, 10)
        if faces not in ROLLS:
            raise RuleError("A hop names both dice, each from 1 to 6. Try `hop 2-5`.")
        return CrapsBet(kind, 10 * min(faces) + max(faces))
    if kind is Kind.HARD and number not in HARD_WAYS:
        raise RuleError("A hard way is on 4, 6, 8 or 10. Try `hard 8`.")
    if number not in POINTS and (kind in (*BOXES, Kind.LAY) or number is not None):
        raise RuleError(
            "That bet goes on 4, 5, 6, 8, 9 or 10. Try `{bet}`.", bet=CrapsBet(kind, 6).title
        )
    return CrapsBet(kind, number)


def parse_craps_bets(text: str) -> list[CrapsBet]:
    """Read several bets, with commas between them."""
    parts = [part for part in text.split(",", _MAX_BETS) if part.strip()]
    if not 1 <= len(parts) <= _MAX_BETS:
        raise RuleError(
            "Add 1 to {most_bets} bets at a time, such as `field, hard 8`.", most_bets=_MAX_BETS
        )
    bets = [parse_craps_bet(part) for part in parts]
    for before, bet, part in zip(bets, bets[1:], parts[1:], strict=False):
        # A bare number is a place bet, which is hardly what `lay 4, 10` means.
        bare = bet.kind is Kind.PLACE and _NUMBER.fullmatch(part.strip())
        if bare and before.number and before.kind is not Kind.PLACE:
            raise RuleError(
                "{text} could be read two ways. Name each bet in full, as in `hard 6, hard 8`.",
                text=quote(text),
            )
    return bets
