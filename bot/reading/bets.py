"""Read stakes and bets as people type them."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from bot.reading.translated import or_translated, spellings
from bot.rules.casino.bets import MAX_STAKE, Bet, Stake
from bot.rules.casino.coin_and_die import (
    FACES,
    MAX_DICE,
    MAX_SIDES,
    SIDES,
    Throw,
    call_bet,
    guess_bet,
)
from bot.rules.casino.craps import (
    BOXES,
    COMES,
    HARD_WAYS,
    LINES,
    ONE_ROLL,
    POINTS,
    ROLLS,
    BetKind,
    CrapsBet,
)
from bot.rules.casino.roulette import BETS, BY_NAME, MAX_BETS, ORDINALS
from bot.rules.errors import RuleError
from bot.rules.message import mark_term, message, term
from bot.rules.text import quote, without_case, without_controls

# Amounts of chips, in any language.

_STAKE_FORMS = message("Try `250`, `1,000`, `1.5k`, `25%`, `half`, `all` or `max`.")
mark_term("stake", "chips")  # as in 100 chips
mark_term("stake, other spellings", "chips")
WORDS = (term("stake", "half"), term("stake", "all"), term("stake", "max"))
_MAX_LENGTH = 40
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


def whole_amount(text: str) -> int | None:
    """Read a whole number as a stake is written, such as `1,000` or `1.5k`."""
    match = _AMOUNT.fullmatch(text.lower()) if len(text) <= _MAX_LENGTH else None
    if not match or not (match["whole"] or match["part"]) or match["unit"] == "%":
        return None
    value = _number(match)
    if value is None or match["sign"] in ("-", "−"):
        return None
    value *= _SCALES[match["unit"]]
    return int(value) if value.denominator == 1 else None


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
    typed = without_controls(text).lower() if len(text.strip()) <= _MAX_LENGTH else ""
    if typed in _SHARES:
        return Stake(share=Fraction(_SHARES[typed]))
    if typed in ("max", "maximum"):
        return Stake()
    if typed and (share := _fraction(text)):
        return share
    match = _AMOUNT.fullmatch(_without_currency(typed))
    if not match or not (match["whole"] or match["part"]):
        raise RuleError(
            "{text} is not an amount of chips. {forms}", text=quote(text), forms=_STAKE_FORMS
        )
    value, unit = _number(match), match["unit"]
    if value is None:
        raise RuleError(
            "{text} could be read two ways. Try plain digits, such as `1500`.", text=quote(text)
        )
    if value == 0 or match["sign"] in ("-", "−"):
        raise RuleError(
            "It takes at least 1 chip, so {text} will not do. {forms}",
            text=quote(text),
            forms=_STAKE_FORMS,
        )
    if unit == "%":
        if value > 100:
            raise RuleError("You cannot stake more than 100% of your chips. Try `25%` or `all`.")
        return Stake(share=value / 100)
    value *= _SCALES[unit]
    if value.denominator != 1:
        raise RuleError(
            "{text} is not a whole number of chips. {forms}", text=quote(text), forms=_STAKE_FORMS
        )
    if value > MAX_STAKE:
        raise RuleError(
            "{text} is over the limit of {max_stake} chips. Try `max`.",
            text=quote(text),
            max_stake=MAX_STAKE,
        )
    return Stake(chips=int(value))


# The coin and the dice.

_NOTATION = re.compile(r"(\d*)d(\d+|%)(?:(k[hl]?|d[hl]?)(\d*))?((?:[-+]\d{1,6})*)")
_BEFORE_MORE_DICE = re.compile(r"([-+])(?=\d*d)")
# Without its space, `1d20 5` would be a d205, and `8d6 d4` would drop four dice.
_MISSING_SIGN = re.compile(r"[\d%] \d|d ?(?:\d+|%) d(?![hl])")
_MAX_DICE_LENGTH = 60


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
    if len(text) > _MAX_DICE_LENGTH or _MISSING_SIGN.search(without_controls(text).lower()):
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
    count = int(match[1] or 1)
    sides = int(match[2].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise _out_of_range()
    rule = match[3] or ""
    some = int(match[4] or 1)
    if not rule:
        keep = count
    elif rule.startswith("d"):
        keep = count - some
    else:
        keep = some
    if not 1 <= keep <= count:
        raise RuleError(
            "That would keep {keep} of {count} dice. Try `4d6kh3`.", keep=keep, count=count
        )
    bonus = sum(map(int, re.findall(r"[-+]\d+", match[5])))
    return Throw(count, sides, keep, rule not in ("kl", "dh"), bonus)


# Roulette.

_MAX_ROULETTE_LENGTH = 400
_ROULETTE_FORMS = message(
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
_ROULETTE_KINDS = {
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
    size, example = _ROULETTE_KINDS.get(kind, (0, ""))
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
    hint = _ROULETTE_FORMS
    if kind:
        hint = message("That kind of bet is written like `{example}`.", example=example)
    raise RuleError(
        "{typed} is not a group of numbers on the table. {hint}", typed=quote(typed), hint=hint
    )


@or_translated("roulette")
def parse_bet(text: str) -> Bet:
    typed = "?"  # which is no bet
    if len(text) <= _MAX_ROULETTE_LENGTH:
        typed = re.sub("[–—]", "-", without_controls(text).lower())
    squeezed = re.sub(r"[- _]", "", typed)
    if squeezed in _NAMED and not re.search(r"\d[- _]+\d", typed):
        return _NAMED[squeezed]
    if squeezed in (*ORDINALS, "first", "second", "third"):
        raise RuleError("`{nth}` what? Say `{nth} dozen` or `{nth} column`.", nth=squeezed)
    if match := _INSIDE.fullmatch(typed):
        return _inside_bet(text, _kind(match[1] or match[3] or ""), match[2])
    raise RuleError(
        "{text} is not a roulette bet. {forms}", text=quote(text), forms=_ROULETTE_FORMS
    )


def parse_bets(text: str) -> list[Bet]:
    """Read several bets, with commas between them."""
    if len(text) > _MAX_ROULETTE_LENGTH:
        raise RuleError(
            "That is too long: bets take up to {longest} characters. {forms}",
            longest=_MAX_ROULETTE_LENGTH,
            forms=_ROULETTE_FORMS,
        )
    parts = [part for part in re.split(r"[,;+]|\band\b", text, flags=re.IGNORECASE) if part.strip()]
    if not 1 <= len(parts) <= MAX_BETS:
        raise RuleError(
            "A spin takes 1 to {max_bets} bets. {forms}", max_bets=MAX_BETS, forms=_ROULETTE_FORMS
        )
    return [parse_bet(part) for part in parts]


# Craps.

_MAX_BETS = 10
_MAX_CRAPS_LENGTH = 80
_CRAPS_FORMS = message(
    "Try `pass`, `don't pass`, `come`, `odds`, `field`, `place 6`, `hard 8` or `yo`. "
    "An amount goes in `stake`."
)
_SPELLINGS = {
    BetKind.PASS: "passline line p",
    BetKind.DONT_PASS: "dontpass dontpassline dont dp nopass dontpassbar",
    BetKind.COME: "c",
    BetKind.DONT_COME: "dontcome dc",
    BetKind.PASS_ODDS: "passodds passlineodds takeodds",
    BetKind.DONT_PASS_ODDS: "dontpassodds dontodds dpodds",
    BetKind.COME_ODDS: "comeodds",
    BetKind.DONT_COME_ODDS: "dontcomeodds dcodds",
    BetKind.ANY_ODDS: "freeodds",
    BetKind.LAID_ODDS: "layodds",
    BetKind.PLACE: "placebet",
    BetKind.BUY: "buybet",
    BetKind.LAY: "laybet",
    BetKind.HOP: "hopping hops",
    BetKind.HORN: "thehorn",
    BetKind.HARD: "hardway hardways h",
    BetKind.FIELD: "thefield",
    BetKind.ANY_SEVEN: "any7 7 bigred",
    BetKind.ANY_CRAPS: "anycraps craps",
    BetKind.TWO: "2 aces snakeeyes",
    BetKind.THREE: "3 acedeuce",
    BetKind.YO: "11 yo11 yoleven",
    BetKind.TWELVE: "12 boxcars midnight",
}
_CRAPS_KINDS = {
    word: kind for kind, words in _SPELLINGS.items() for word in (kind.value, *words.split())
}
_WORDS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGITS = {word: str(number) for number, word in enumerate(_WORDS, 2)}
_NUMBER = re.compile("|".join((r"\d+", *_WORDS)), re.IGNORECASE)
_POINT_NOTE = re.compile(rf"\([^\W\d]+ ?(?:{'|'.join(map(str, POINTS))})\)\s*$")

EVERY_BET = (
    *map(CrapsBet, (*LINES, BetKind.ANY_ODDS, BetKind.FIELD)),
    *(CrapsBet(BetKind.PLACE, number) for number in POINTS),
    *(CrapsBet(BetKind.HARD, number) for number in HARD_WAYS),
    *(CrapsBet(kind) for kind in ONE_ROLL if kind is not BetKind.FIELD),
    *(CrapsBet(kind, number) for kind in (BetKind.BUY, BetKind.LAY) for number in POINTS),
    *(CrapsBet(BetKind.HOP, 10 * a + b) for a, b in ROLLS if a <= b),
)


def parse_craps_bet(text: str) -> CrapsBet:
    """Read one bet. A table's `come (point 5)` is a come bet, since only the dice set a point."""
    if len(text) <= _MAX_CRAPS_LENGTH and (note := _POINT_NOTE.search(text)):
        with suppress(RuleError):
            bet = _parse(text[: note.start()])
            if bet.kind in COMES:
                return bet
    return _parse(text)


@or_translated("craps")
def _parse(text: str) -> CrapsBet:
    typed = re.sub(r"[-_'’‘`´]", "", without_case(text[:_MAX_CRAPS_LENGTH]))
    typed = typed.replace("donot", "dont")
    if typed.startswith("hop"):
        typed = re.sub("[+/&]|and", "", typed).replace("one", "1")
    typed = re.sub("|".join(_DIGITS), lambda word: _DIGITS[word[0]], typed).removesuffix("bet")
    kind = _CRAPS_KINDS.get(typed)
    number = None
    numbered = re.fullmatch(r"(?:([a-z]+?)(?:on)?(?:the)?)?(\d{1,2})([a-z]*)", typed)
    if numbered and not kind:
        word = (numbered[1] or "") + numbered[3]
        kind = _CRAPS_KINDS.get(word) if word else BetKind.PLACE
        number = int(numbered[2])
    # Spaces and hyphens are gone by now, but `1-2` is not 12. Only a hop names two numbers.
    numbers = _NUMBER.findall(without_controls(text[:_MAX_CRAPS_LENGTH]))
    stray = (len(numbers) > 1 and kind is not BetKind.HOP) or (
        kind in (*LINES, *ONE_ROLL) and number is not None
    )
    if not kind or len(text) > _MAX_CRAPS_LENGTH or stray:
        raise RuleError("{text} is not a craps bet. {forms}", text=quote(text), forms=_CRAPS_FORMS)
    if kind is BetKind.HOP:
        faces = divmod(number or 0, 10)
        if faces not in ROLLS:
            raise RuleError("A hop names both dice, each from 1 to 6. Try `hop 2-5`.")
        return CrapsBet(kind, 10 * min(faces) + max(faces))
    if kind is BetKind.HARD and number not in HARD_WAYS:
        raise RuleError("A hard way is on 4, 6, 8 or 10. Try `hard 8`.")
    if number not in POINTS and (kind in (*BOXES, BetKind.LAY) or number is not None):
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
        bare = bet.kind is BetKind.PLACE and _NUMBER.fullmatch(part.strip())
        if bare and before.number and before.kind is not BetKind.PLACE:
            raise RuleError(
                "{text} could be read two ways. Name each bet in full, as in `hard 6, hard 8`.",
                text=quote(text),
            )
    return bets
