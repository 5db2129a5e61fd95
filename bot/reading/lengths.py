"""Read and write lengths of time, in any of the bot's languages."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal

from babel.dates import format_timedelta
from babel.units import format_unit

from bot.language.catalogues import ENGLISH, languages
from bot.reading.translated import (
    AND,
    BEFORE_LENGTH,
    HALF,
    NOON,
    ONE,
    every_spelling,
    folded,
    numbers_in,
)
from bot.rules.calendar import DAY, HOUR, MINUTE, MONTH, YEAR, Length
from bot.rules.errors import RuleError
from bot.rules.text import quote

_Unit = Literal["second", "minute", "hour", "day", "week", "month", "year"]
_UNITS: dict[_Unit, int] = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": MONTH,
    "year": YEAR,
}
_MONTHS_IN = {MONTH: 1, YEAR: 12}
_NOT_IN_BABEL = {
    "secs": 1,
    "seg": 1,
    "mins": MINUTE,
    "mn": MINUTE,
    "hrs": HOUR,
    "hs": HOUR,
    "fortnight": 14 * DAY,
    "fortnights": 14 * DAY,
    "mo": MONTH,
}
_LETTER = r"[^\W\d_]"
_PART = re.compile(rf"(\d{{1,9}}(?:[.,]\d\d?)?) ?({_LETTER}*)\.?,? ?")
_MAX_TEXT_LENGTH = 40
_MAX_PARTS = 4


def _write(seconds: int, unit: _Unit, language: str, as_wait: bool) -> str:
    locale = languages()[language].locale
    return format_timedelta(seconds, unit, float("inf"), as_wait, locale=locale)


def write_length(length: Length, language: str, *, as_wait: bool = False) -> str:
    """Write a length exactly, as in `90 minutes` or, as a wait, `in 90 minutes`."""
    parts = []
    if length.months % 12:
        parts.append(_write(length.months * MONTH, "month", language, as_wait))
    elif length.months:
        parts.append(_write(length.months // 12 * YEAR, "year", language, as_wait))
    if length.seconds or not parts:
        units: list[_Unit] = ["day", "hour", "minute", "second"]
        exact = next(unit for unit in units if not length.seconds % _UNITS[unit])
        parts.append(_write(length.seconds, exact, language, as_wait and not parts))
    return " ".join(parts)


@cache
def _units_in(language: str) -> dict[str, set[int]]:
    """Return the seconds that each of Babel's names for a unit can stand for."""
    locale = languages()[language].locale
    found: dict[str, set[int]] = {}
    for unit, seconds in _UNITS.items():
        texts = [_write(2 * seconds, unit, language, True)]  # German's differs: in 2 Tagen
        for width in ("long", "short", "narrow"):
            texts += [format_unit(n, f"duration-{unit}", width, locale=locale) for n in (1, 2)]
        for text in texts:
            for word in re.findall(rf"\d ?({_LETTER}+)", folded(text)):
                found.setdefault(word, set()).add(seconds)
    found.pop("a", None)  # 7a is seven in the morning, and not seven years
    return found


def _meanings(word: str, codes: Sequence[str]) -> list[int]:
    """Return what a unit means in the first of these languages that has it, or else in any."""
    if word in _NOT_IN_BABEL:
        return [_NOT_IN_BABEL[word]]
    if word == "m":  # Babel has it for months, and people everywhere type it for minutes
        return [MINUTE, MONTH]
    for code in codes:
        if word in _units_in(code):
            return sorted(_units_in(code)[word])
    return sorted({each for code in languages() for each in _units_in(code).get(word, ())})


def is_unit(word: str) -> bool:
    return bool(_meanings(word, []))


def in_figures(text: str) -> str:
    """Turn `two hours` into `2 hours`. The last word stays, since `an` is also a year."""
    numbers = dict.fromkeys(every_spelling(ONE), "1")
    for code in languages():
        numbers |= {word: str(number) for word, number in numbers_in(code).items()}
    words = text.split()
    return " ".join([*(numbers.get(word, word) for word in words[:-1]), *words[-1:]])


def _spellings(text: str) -> list[str]:
    """Return the text as figures and units, once for each way in which its figures can be meant."""
    typed = folded(text)
    if re.sub("[ -]", "", typed) in {noon.replace("-", "") for noon in every_spelling(NOON)}:
        return []  # meio-dia is not half a day
    for word in every_spelling(BEFORE_LENGTH):
        typed = typed.removeprefix(f"{word} ")
    for half in sorted(every_spelling(HALF), key=len, reverse=True):
        typed = re.sub(rf"^{re.escape(half)}[ -]", "0.5 ", typed)
    typed = in_figures(" ".join(word for word in typed.split() if word not in every_spelling(AND)))
    typed = re.sub(r"^(\d\d?):([0-5]\d) ?(h\w*|std)\.?$", r"\1\3\2", typed)  # 1:30 h
    typed = re.sub(r"(\d ?(?:h[a-z]*|std|stunden?)) ?(\d\d) ?m?$", r"\1 \2min", typed)  # 1h30
    # 1.30h may well be an hour and a half.
    by_sixty = re.sub(r"^(\d\d?)[.,](?!25|50|00)([0-5]\d) ?(h\w*|std)\.?$", r"\1h \2min", typed)
    return [typed, by_sixty]


def _sum(numbers: Sequence[float], units: Sequence[int], zone: str) -> Length:
    seconds = months = 0.0
    for number, unit in zip(numbers, units, strict=True):
        if unit in _MONTHS_IN:
            months += number * _MONTHS_IN[unit]
        else:
            seconds += number * unit
    return Length(round(seconds + months % 1 * MONTH), int(months), zone=zone)


def read_lengths(text: str, codes: Sequence[str] = (ENGLISH,), zone: str = "UTC") -> list[Length]:
    """Return every length that the text can mean. A bare number is none, since it has no unit."""
    lengths = []
    for typed in _spellings(text) if len(text) <= _MAX_TEXT_LENGTH else []:
        parts = _PART.findall(typed)
        if not 0 < len(parts) <= _MAX_PARTS or _PART.sub("", typed):
            continue
        numbers = [float(number.replace(",", ".")) for number, _ in parts]
        readings = list(product(*(_meanings(word, codes) for _, word in parts)))
        # Units come largest first, which settles the `m` of `1m 2d` and of `2d 1m`.
        in_order = [units for units in readings if list(units) == sorted(set(units), reverse=True)]
        lengths += [_sum(numbers, units, zone) for units in in_order or readings]
    return list(dict.fromkeys(lengths))


def parse_seconds(text: str) -> int:
    """Read a whole number of seconds, with or without a unit."""
    lengths = read_lengths(f"{text} s" if text.strip().isdecimal() else text)
    if not lengths or re.search(r"[.,]\d", text):
        raise RuleError("{typed} is not a whole number of seconds. Try `8`.", typed=quote(text))
    return lengths[0].roughly
