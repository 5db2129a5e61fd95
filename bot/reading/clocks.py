"""Split a text such as `tomorrow at 8pm in Berlin` into its day, its time and its place."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cache

import regex

from bot.language.catalogues import languages
from bot.reading import vocabulary

_LONGEST = 100
_CLOCK = (
    r"(?P<hour>\d\d?)(?:(?:[:.]| ?(?P<h>h|heures) ?| ?(?P<uhr>uhr) )(?P<minute>\d\d)(?: ?min|m)?)?"
    r"(?: ?<not on>(?P<half>[ap])\.? ?m\.?|(?P<half>[ap])"
    r"| ?(?P<h>h|hs|heures?|horas?)| ?(?P<uhr>uhr))?"
)
_IN_FIGURES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)"
    r"|(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})?"
    r"|(?P<day>\d\d?)(?P<slash>/)(?P<month>\d\d?)(?:/(?P<year>\d{4}))?"
)


def plainly(text: str) -> str:
    """Return the text without case, accents or commas. The one in `19,30h` becomes a point."""
    bare = regex.sub(r"(?<=^\d\d?),(?=\d\d ?h)", ".", vocabulary.folded(text))
    return " ".join(bare.replace(",", " ").replace("’", "'").split())


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(regex.escape(plainly(word)) for word in words) + ")"


@cache
def _names(language: str, kind: str) -> dict[str, int]:
    """Return the numbers of the `days` or `months`, by their long and short names."""
    widths = getattr(languages()[language].locale, kind)["format"]
    return {
        plainly(spelling).rstrip("."): number
        for width in ("wide", "abbreviated")
        for number, name in widths[width].items()
        for spelling in (name, name.partition("-")[0])  # sexta-feira is also sexta
    }


@cache
def _grammar(language: str) -> regex.Pattern[str]:
    def word(name: str) -> str:
        return _any_of(vocabulary.spellings(name, language))

    weekday = rf"(?P<weekday>{_any_of(_names(language, 'days'))})\.?"
    month = rf"(?P<month_name>{_any_of(_names(language, 'months'))})\.?"
    number = r"(?P<day>\d\d?)(?:\.|st|nd|rd|th|er)?"
    in_words = rf"(?:{number} (?:de |of )?{month}|{month} {number})(?: (?:de )?(?P<year>\d{{4}}))?"
    day = (
        rf"(?:{word(vocabulary.ON_DAY)} )?(?P<dated>(?P<today>{word(vocabulary.TODAY)})"
        rf"|(?P<tomorrow>{word(vocabulary.TOMORROW)})"
        rf"|(?:{weekday} )?(?:{in_words}|{_IN_FIGURES})|{weekday})"
    )
    # The German `7:30 am Freitag` says nothing about the morning.
    digits = _CLOCK.replace("<not on>", rf"(?!{word(vocabulary.ON_DAY)} )")
    clock = (
        rf"(?P<at>{word(vocabulary.AT_TIME)} )?"
        rf"(?:{digits}|(?P<noon>{word(vocabulary.NOON)})|{word(vocabulary.MIDNIGHT)})"
    )
    place = rf"(?: (?:{word(vocabulary.IN_PLACE)} )?(?P<place>\p{{L}}.*))?"
    return regex.compile(rf"(?:{day}[ t]{clock}|{clock} {day}|{clock}){place}")


@dataclass(frozen=True)
class Clock:
    """This is a time as one language reads it, before a zone and today's date are known."""

    parts: dict[str, str]
    language: str

    @property
    def place(self) -> str:
        return self.parts.get("place", "")

    @property
    def has_day(self) -> bool:
        return "dated" in self.parts

    def times(self, twelve_hours: bool) -> list[time]:
        """Return the times that it can mean, with the literal one first."""
        parts = self.parts
        if "hour" not in parts:
            return [time(12 if "noon" in parts else 0)]
        hour, minute = int(parts["hour"]), int(parts.get("minute", 0))
        marked = parts.keys() & {"at", "minute", "half", "h", "uhr"}
        if not marked or minute > 59 or hour > (12 if "half" in parts else 23):
            return []
        if "half" in parts:
            return [time(hour % 12 + (12 if parts["half"] == "p" else 0), minute)]
        latest = 12 if twelve_hours and "uhr" not in parts else 9
        if "h" in parts or parts["hour"].startswith("0") or hour > latest:
            return [time(hour, minute)]
        return [time(hour, minute), time((hour + 12) % 24, minute)]

    def days(self, today: date, month_first_too: bool) -> list[list[date]]:
        """Return a list for each reading of the day, with the dates that fit it in order."""
        parts = self.parts
        if "today" in parts or "tomorrow" in parts:
            readings = [[today + timedelta(1 if "tomorrow" in parts else 0)]]
        elif "day" in parts:
            named = _names(self.language, "months").get(parts.get("month_name", ""))
            day, month = int(parts["day"]), named or int(parts["month"])
            orders = [(month, day)]
            if month_first_too and "slash" in parts:
                orders.append((day, month))
            years = [int(parts["year"])] if "year" in parts else [today.year, today.year + 1]
            readings = [_real_dates(years, *order) for order in orders]
        else:
            readings = [[today + timedelta(days) for days in range(8)]]
        weekday = _names(self.language, "days").get(parts.get("weekday", ""))
        # The midnight of a day is the one that ends it.
        shift = timedelta(1 if self.has_day and not parts.keys() & {"hour", "noon"} else 0)
        return [[d + shift for d in dates if weekday in (None, d.weekday())] for dates in readings]


def _real_dates(years: list[int], month: int, day: int) -> list[date]:
    dates = []
    for year in years:
        with suppress(ValueError):
            dates.append(date(year, month, day))
    return [each for each in dates if 1970 < each.year < 9999]


def read_clocks(text: str, codes: Iterable[str]) -> list[Clock]:
    """Return the text as each of these languages reads it, if it does."""
    typed = plainly(text) if len(text) <= _LONGEST else ""
    return [
        Clock({name: part for name, part in match.groupdict().items() if part}, code)
        for code in codes
        if (match := _grammar(code).fullmatch(typed))
    ]
