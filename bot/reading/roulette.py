"""Read roulette bets as people type them."""

import re

from bot.reading.translated import or_translated
from bot.rules.casino.bets import Bet
from bot.rules.casino.roulette import BETS, BY_NAME, MAX_BETS, ORDINALS
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.rules.text import quote, without_controls

_MAX_LENGTH = 400
_FORMS = message(
    "Try `red`, `17`, `17/18`, `1-18`, `2nd dozen` or `col1`, with commas between bets. "
    "An amount goes in `stake`."
)
_BY_COVERS = {bet.covers: bet for bet in BETS}


def _spellings() -> dict[str, Bet]:
    """Return the named bets by every spelling, with spaces and hyphens taken out."""
    names = {
        "red": "r reds rouge",
        "black": "b blacks noir",
        "odd": "odds impair",
        "even": "evens pair",
        "low": "lo lows manque 1sthalf firsthalf",
        "high": "hi highs passe 2ndhalf secondhalf",
        "0": "zero green",
        "first four": "first4 1stfour 1st4 basket topline",
    }
    found = {
        spelling: BY_NAME[name]
        for name, others in names.items()
        for spelling in (name.replace(" ", ""), *others.split())
    }
    kinds = {"dozen": ("dozen", "doz", "d"), "column": ("column", "col", "c")}
    for digit, nth, word in zip("123", ORDINALS, ("first", "second", "third"), strict=True):
        for kind, shorts in kinds.items():
            forms = [f"{place}{short}" for place in (digit, nth, word) for short in shorts]
            forms += [f"{short}{digit}" for short in shorts]
            if kind == "dozen":
                forms += [
                    f"{place}{twelve}" for place in (nth, word) for twelve in ("12", "twelve")
                ]
            found |= dict.fromkeys(forms, BY_NAME[f"{nth} {kind}"])
    return found


_NAMED = _spellings()
# Each kind of inside bet: how many pockets it covers, and a form that works.
_KINDS = {
    "straight": (1, "17"),
    "split": (2, "17/18"),
    "street": (3, "16-18"),
    "trio": (3, "0/1/2"),
    "corner": (4, "17/18/20/21"),
    "line": (6, "16-21"),
}
_INSIDE = re.compile(
    r"(?:(straight(?: up)?|number|split|street|trio|corner|(?:six ?-?|6 ?-?)?line|double street)"
    r" ?)?"
    r"#?(\d+(?:(?: ?(?:[-/&]|to) ?| )\d+)*)(?: (straight|split|street|trio|corner))?"
)


def _kind(word: str) -> str:
    if word.endswith(("line", "double street")):
        return "line"
    return "straight" if word.startswith(("straight", "number")) else word


def _pocket(digits: str) -> int:
    if digits == "00":
        raise RuleError("This wheel has a single zero, so there is no `00`. Try `0`.")
    if len(digits) > 2 or int(digits) > 36:  # or `1,000` would be bets on 1 and 0
        raise RuleError(
            "There is no pocket {digits}: the wheel runs from `0` to `36`.", digits=quote(digits)
        )
    return int(digits)


def _inside_bet(typed: str, kind: str, spec: str) -> Bet:
    numbers = [_pocket(digits) for digits in re.findall(r"\d+", spec)]
    if not kind and re.search(r"\d \d", spec):
        raise RuleError(
            "{typed} could be one bet or several. Use `17/18` for a split, or `17, 18` for two "
            "bets.",
            typed=quote(typed),
        )
    readings = [numbers]
    if len(numbers) == 2 and re.search("-|to", spec):
        # '1-4' is a split, since those two touch; '1-3' is a run.
        readings.append(list(range(min(numbers), max(numbers) + 1)))
        if not kind and sorted(numbers) in ([0, 2], [0, 3]):
            readings.reverse()
    elif len(numbers) == 1 and kind == "street" and numbers[0]:
        first = (numbers[0] - 1) // 3 * 3 + 1
        readings = [[first, first + 1, first + 2]]
    size, example = _KINDS.get(kind, (0, ""))
    for reading in readings:
        bet = _BY_COVERS.get(frozenset(map(str, reading)))
        if bet and len(bet.covers) == len(reading) == (size or len(reading)):
            return bet
    if len(numbers) == 2 and kind in ("", "split"):
        raise RuleError(
            "{a} and {b} do not touch on the table, so they are not a split. "
            "Try `17/18` or `17/20`, or `{a}, {b}` for two bets.",
            a=numbers[0],
            b=numbers[1],
        )
    hint = (
        message("That kind of bet is written like `{example}`.", example=example)
        if kind
        else _FORMS
    )
    raise RuleError(
        "{typed} is not a group of numbers on the table. {hint}", typed=quote(typed), hint=hint
    )


@or_translated("roulette")
def parse_bet(text: str) -> Bet:
    typed = re.sub("[–—]", "-", without_controls(text).lower()) if len(text) <= _MAX_LENGTH else "?"
    squeezed = re.sub(r"[- _]", "", typed)
    if squeezed in _NAMED and not re.search(r"\d[- _]+\d", typed):
        return _NAMED[squeezed]
    if squeezed in (*ORDINALS, "first", "second", "third"):
        raise RuleError("`{nth}` what? Say `{nth} dozen` or `{nth} column`.", nth=squeezed)
    if match := _INSIDE.fullmatch(typed):
        return _inside_bet(text, _kind(match[1] or match[3] or ""), match[2])
    raise RuleError("{text} is not a roulette bet. {forms}", text=quote(text), forms=_FORMS)


def parse_bets(text: str) -> list[Bet]:
    """Read several bets, with commas between them."""
    if len(text) > _MAX_LENGTH:
        raise RuleError(
            "That is too long: bets take up to {longest} characters. {forms}",
            longest=_MAX_LENGTH,
            forms=_FORMS,
        )
    parts = [part for part in re.split(r"[,;+]|\band\b", text, flags=re.IGNORECASE) if part.strip()]
    if not 1 <= len(parts) <= MAX_BETS:
        raise RuleError(
            "A spin takes 1 to {max_bets} bets. {forms}", max_bets=MAX_BETS, forms=_FORMS
        )
    return [parse_bet(part) for part in parts]
