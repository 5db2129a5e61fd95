"""Split a text such as `tomorrow at 8pm in Berlin` into its day, its time and its place."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from enum import Enum, auto
from functools import cache

import regex
from babel.dates import get_relative_name

from bot.language.catalogues import ENGLISH, languages
from bot.reading import translated
from bot.reading.lengths import is_unit
from bot.rules.calendar import HOUR

_MAX_TEXT_LENGTH = 100
HOUR_MARK = r"(?:h|hs|hrs?|heures?|horas?)"
_CLOCK = (
    r"(?:(?P<hour>\d\d?)|(?P<hour_name><number>))"
    rf"(?:(?:[:.]| ?(?P<h>{HOUR_MARK}) ?| ?(?P<uhr>uhr) )(?P<minute>\d\d)(?: ?min|m)?)?"
    r"(?: ?<not on>(?P<half>[ap])\.? ?m\.?|(?<=\d)(?P<half>[ap])"
    rf"| ?(?P<h>{HOUR_MARK})\.?| ?(?P<uhr>uhr))?"
)
_IN_FIGURES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)"
    r"|(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)?"
    r"|(?P<day>\d\d?)(?P<slash>/)(?P<month>\d\d?)(?:/(?P<year>\d{4}|\d\d))?"
)
_SMALL_HOURS = 6  # until which it is still the night before


def plainly(text: str) -> str:
    """Return the text without case, accents or commas. `19,30h` and `1930h` become `19.30h`."""
    bare = regex.sub(r"(?<=\p{L})-(?=\p{L})", " ", translated.folded(text))  # meia noite
    bare = regex.sub(rf"^(\d\d?(?=,)|[01]\d|2[0-3]),?([0-5]\d ?{HOUR_MARK})\b", r"\1.\2", bare)
    bare = bare.replace("tonight", "this night")  # which Babel has no word for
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
def _days_ahead(language: str) -> dict[str, int]:
    """Return the words for today, tomorrow and the day after, with how far off each is."""
    locale = languages()[language].locale
    names = {days: get_relative_name("day", days, locale=locale) for days in range(3)}
    return {
        plainly(spelling): days
        for days, name in names.items()
        if name
        for spelling in (name, name.replace("ü", "ue"))
    }


@cache
def _periods(language: str, context: str) -> dict[str, float]:
    """Return the names for parts of the day, each with the hour that it centres on.

    The `format` ones follow a time, as `abends` does. The `stand-alone` ones are nouns.
    """
    locale = languages()[language].locale
    found: dict[str, float] = {}
    for period, (rule, *_) in locale.day_period_rules[None].items():
        if period == "midnight":
            continue
        if "at" in rule:
            centre = rule["at"] / HOUR
        elif period.startswith("morning"):  # people say so from midnight to noon
            centre = 6
        elif rule["from"] == 0:  # and of the night, well before midnight
            centre = 0.25
        else:
            centre = (rule["from"] + rule["before"]) / 2 / HOUR
        for names in locale.day_periods[context].values():
            if len(name := plainly(names.get(period, ""))) > 1:
                found.setdefault(name, centre)
    return found


@cache
def _grammar(language: str) -> regex.Pattern[str]:
    def word(name: str) -> str:
        return _any_of(translated.spellings_in(name, language))

    weekday = rf"(?P<weekday>{_any_of(_names(language, 'days'))})\.?"
    month = rf"(?P<month_name>{_any_of(_names(language, 'months'))})\.?"
    number = r"(?P<day>\d\d?)(?:\.|st|nd|rd|th|er|[º°o])?"
    in_words = rf"(?:{number} (?:de |of )?{month}|{month} {number})(?: (?:de )?(?P<year>\d{{4}}))?"
    on = rf"(?:{word(translated.ON_DAY)} )?"
    day = (
        rf"(?P<dated>(?P<ahead>{_any_of(_days_ahead(language))})"
        rf"|{on}(?:(?:{weekday} {on})?(?:{in_words}|{_IN_FIGURES})|{weekday}))"
    )
    noun = rf"(?P<noun>{_any_of(_periods(language, 'stand-alone'))})"
    period = (
        rf"(?:(?P<period>{_any_of(_periods(language, 'format'))})"
        rf"|{word(translated.IN_PERIOD)} ?{noun})"
    )
    when = (
        rf"(?:{day}(?: ?(?:{period}|{noun}))?"
        rf"|(?P<dated>(?P<this>{word(translated.THIS_PERIOD)})) {noun}|{period})"
    )
    # The German `7:30 am Freitag` says nothing about the morning.
    digits = _CLOCK.replace("<not on>", rf"(?!{word(translated.ON_DAY)} )")
    digits = digits.replace("<number>", _any_of(translated.numbers_in(language)))
    clock = (
        rf"(?P<at>{word(translated.AT_TIME)} )?(?:{digits}(?: {period})?"
        rf"|(?P<noon>{word(translated.NOON)})|(?P<midnight>{word(translated.MIDNIGHT)}))"
    )
    forms = rf"(?:{when}[ t]{clock}|{clock} {when}|{clock}|{day})"
    place = rf" (?:(?P<in>{word(translated.IN_PLACE)}) )?(?P<place>\p{{L}}.*)"
    return regex.compile(rf"{forms}|{forms}{place}")


@cache
def _time_words() -> frozenset[str]:
    names = [*translated.every_spelling(translated.AND), "uhr"]
    for code in languages():
        names += [*_days_ahead(code), *_names(code, "days"), *_names(code, "months")]
        names += [*_periods(code, "format"), *_periods(code, "stand-alone")]
    return frozenset(word for name in names for word in name.split())


class Doubt(Enum):
    """How likely it is that a time from 1 to 12 means the other half of the day."""

    NONE = auto()
    IF_SOONER = auto()
    ALWAYS = auto()


@dataclass(frozen=True)
class ClockTime:
    """A time as one language reads it, before a zone and today's date are known."""

    parts: dict[str, str]
    language: str

    def _has(self, *names: str) -> bool:
        return any(name in self.parts for name in names)

    @property
    def place(self) -> str:
        return self.parts.get("place", "")

    @property
    def has_day(self) -> bool:
        return self._has("dated")

    @property
    def has_time(self) -> bool:
        return self._has("hour", "hour_name", "noon", "midnight")

    @property
    def is_weekday(self) -> bool:
        return self._has("weekday") and not self._has("day")

    @property
    def surely_has_place(self) -> bool:
        """Say whether what follows the time must be a place, and not more of the time."""
        more_time = any(
            word in _time_words() or is_unit(word) or word[0].isdigit()
            for word in self.place.split()
        )
        return self._has("in", "minute", "half") and not more_time

    @property
    def _centre(self) -> float | None:
        """Return the middle of the part of the day that was named."""
        if self._has("period"):
            return _periods(self.language, "format")[self.parts["period"]]
        return _periods(self.language, "stand-alone").get(self.parts.get("noun", ""))

    @property
    def _hour(self) -> int:
        named = translated.numbers_in(self.language).get(self.parts.get("hour_name", ""))
        return named or int(self.parts.get("hour", 12 if self._has("noon") else 0))

    def doubt(self, typist_language: str) -> Doubt:
        is_exact = self._has("half", "noon") or self.parts.get("hour", "").startswith("0")
        if is_exact or self._centre is not None or not 1 <= self._hour <= 12:
            return Doubt.NONE
        if self._has("h") and not self._has("at", "hour_name"):
            return Doubt.NONE
        if self._hour < 10:
            return Doubt.ALWAYS
        if self._has("h", "uhr"):
            return Doubt.IF_SOONER
        if typist_language == ENGLISH or not self._has("minute"):
            return Doubt.ALWAYS
        if typist_language == "es":  # whose speakers count in twelves, though they write in 24s
            return Doubt.ALWAYS if self._has("at") else Doubt.IF_SOONER
        return Doubt.IF_SOONER if self._has("at") else Doubt.NONE

    def times(self) -> list[time]:
        """Return the times that it says. With no time, that is the midnight that ends the day."""
        hour, minute, centre = self._hour, int(self.parts.get("minute", 0)), self._centre
        marked = centre is not None or self._has("at", "minute", "half", "h", "uhr")
        if self._has("hour", "hour_name") and not marked:
            return []
        if minute > 59 or hour > (12 if self._has("half") else 23):
            return []
        hours = [hour]
        if self._has("half"):
            hours = [hour % 12 + (12 if self.parts["half"] == "p" else 0)]
        elif centre is not None and 1 <= hour <= 12 and not self._has("noon"):
            hours = [hour, (hour + 12) % 24]
        if centre is not None:
            hours = [each for each in hours if min((each - centre) % 24, (centre - each) % 24) <= 6]
        return [time(each, minute) for each in hours]

    def _days_later(self, at: time) -> list[int]:
        """Return how far past its day a time can be, as the midnight that ends Friday is."""
        if not self.has_day:
            return [0]
        if not self._has("hour", "hour_name", "noon"):
            return [1]
        at_night = self._centre is not None and not 1 < self._centre < 18
        if (at_night and at.hour < _SMALL_HOURS) or self.parts.get("hour") == "0":
            return [0, 1]
        return [0]

    def days(self, today: date, at: time, month_first_too: bool) -> list[list[date]]:
        """Return a list for each reading of the day, with the dates that fit it in order."""
        parts = self.parts
        if self._has("ahead", "this"):
            ahead = _days_ahead(self.language).get(parts.get("ahead", ""), 0)
            readings = [[today + timedelta(ahead)]]
        elif self._has("day"):
            named = _names(self.language, "months").get(parts.get("month_name", ""))
            day, month = int(parts["day"]), named or int(parts["month"])
            orders = [(month, day)]
            if month_first_too and self._has("slash"):
                orders.append((day, month))
            years = [today.year, today.year + 1]
            if self._has("year"):
                years = [int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)]
            readings = [_real_dates(years, *order) for order in orders]
        else:
            readings = [[today + timedelta(days) for days in range(8)]]
        weekday = _names(self.language, "days").get(parts.get("weekday", ""))
        return [
            [each + timedelta(later) for each in dates if weekday in (None, each.weekday())]
            for dates in readings
            for later in self._days_later(at)
        ]


def _real_dates(years: list[int], month: int, day: int) -> list[date]:
    dates = []
    for year in years:
        with suppress(ValueError):
            dates.append(date(year, month, day))
    return [each for each in dates if 1970 < each.year < 9999]


def read_clocks(text: str, codes: Iterable[str]) -> list[ClockTime]:
    """Return the text as each of these languages reads it, if it does."""
    typed = plainly(text) if len(text) <= _MAX_TEXT_LENGTH else ""
    clocks = [
        ClockTime({name: part for name, part in match.groupdict().items() if part}, code)
        for code in codes
        if (match := _grammar(code).fullmatch(typed))
    ]
    return [clock for clock in clocks if clock.times()]
