"""Read and write lengths of time, in any of the bot's languages."""

import re
from functools import cache
from typing import Literal, NamedTuple

from babel.dates import format_timedelta
from babel.units import format_unit

from bot.language.catalogues import ENGLISH, languages
from bot.reading.vocabulary import AND, BEFORE_LENGTH, ONE, every_spelling, folded
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.rules.text import quote

MINUTE, HOUR, DAY = 60, 3600, 86_400
YEAR = 365 * DAY
_UNITS: dict[Literal["second", "minute", "hour", "day", "week", "month", "year"], int] = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": YEAR,
}
_NOT_IN_BABEL = {
    "secs": 1,
    "seg": 1,
    "mins": MINUTE,
    "mn": MINUTE,
    "hrs": HOUR,
    "fortnight": 14 * DAY,
    "fortnights": 14 * DAY,
    "mo": 30 * DAY,
}
_WORDS = "two three four five six seven eight nine ten".split()  # noqa: SIM905
_NUMBERS = {word: str(number) for number, word in enumerate(_WORDS, 2)}
_LETTER = r"[^\W\d_]"
_PART = re.compile(rf"(\d{{1,9}}(?:[.,]\d\d?)?) ?({_LETTER}*)\.?,? ?")
_LONGEST = 40


class Limits(NamedTuple):
    """These are the shortest and longest lengths that a caller accepts, in seconds."""

    shortest: int
    longest: int


GAME_LENGTH = Limits(MINUTE, 30 * DAY)


def write_duration(seconds: int, language: str, *, as_wait: bool = False) -> str:
    """Write a length exactly, as in `90 minutes` or, as a wait, `in 90 minutes`."""
    exact = (u for u in reversed(_UNITS) if u not in ("week", "month") and not seconds % _UNITS[u])
    return format_timedelta(
        seconds,
        granularity=next(exact),
        threshold=float("inf"),
        add_direction=as_wait,
        locale=languages()[language].locale,
    )


@cache
def _seconds_by_word() -> dict[str, int]:
    """Collect Babel's names for the units. English and the smaller unit win, so `m` is minutes."""
    found = dict(_NOT_IN_BABEL)
    for locale in (language.locale for language in languages().values()):
        for unit, seconds in _UNITS.items():
            # German has a form of its own for a wait: in 2 Tagen.
            texts = [format_timedelta(2 * seconds, unit, float("inf"), True, locale=locale)]
            for length in ("long", "short", "narrow"):
                texts += [format_unit(n, f"duration-{unit}", length, locale=locale) for n in (1, 2)]
            for text in texts:
                for word in re.findall(rf"\d ?({_LETTER}+)", folded(text)):
                    found.setdefault(word, seconds)
    found.pop("a", None)  # 7a is seven in the morning, and not seven years
    return found


def read_duration(text: str) -> int | None:
    """Return a length in seconds, or None. A bare number is no length, since it has no unit."""
    if len(text) > _LONGEST:
        return None
    typed = folded(text)
    for word in every_spelling(BEFORE_LENGTH):
        typed = typed.removeprefix(f"{word} ")
    words = re.sub(r"half an? ", "0.5 ", typed).split()
    words = [word for word in words if word not in every_spelling(AND)]
    numbers = _NUMBERS | dict.fromkeys(every_spelling(ONE), "1")
    typed = " ".join([*(numbers.get(word, word) for word in words[:-1]), *words[-1:]])
    typed = re.sub(r"(\d ?h) ?(\d\d)$", r"\1\2m", typed)  # 1h30
    parts, units = _PART.findall(typed), _seconds_by_word()
    if not parts or _PART.sub("", typed) or not all(unit in units for _, unit in parts):
        return None
    return round(sum(float(n.replace(",", ".")) * units[unit] for n, unit in parts))


def parse_lasts(text: str, limits: Limits = GAME_LENGTH, language: str = ENGLISH) -> int:
    """Return how many seconds a game lasts. A refusal gives the limits in `language`."""
    forms = message("Try `90 min`, `3 days` or `2w`.")
    seconds = read_duration(text)
    if seconds is None:
        raise RuleError(
            "{text} is not a length of time with its unit. {forms}", text=quote(text), forms=forms
        )
    if not limits.shortest <= seconds <= limits.longest:
        raise RuleError(
            "A game lasts from {shortest} to {longest}. {forms}",
            shortest=write_duration(limits.shortest, language),
            longest=write_duration(limits.longest, language),
            forms=forms,
        )
    return seconds


def parse_seconds(text: str) -> int:
    """Read a whole number of seconds, with or without a unit."""
    seconds = read_duration(f"{text} s" if text.strip().isdecimal() else text)
    if seconds is None or re.search(r"[.,]\d", text):
        raise RuleError("{typed} is not a whole number of seconds. Try `8`.", typed=quote(text))
    return seconds
