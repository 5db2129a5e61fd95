"""Read and write lengths of time, clock times and starts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import Literal, NamedTuple, TypeVar

import regex
from babel.dates import format_skeleton, format_timedelta
from babel.units import format_unit

from bot.language.catalogues import ENGLISH, languages
from bot.reading import translated
from bot.reading.translated import (
    AND,
    BEFORE_LENGTH,
    IN_PLACE,
    ONE,
    every_spelling,
    folded,
    spellings_in,
)
from bot.reading.zones import read_zones, unknown_zone, write_zone
from bot.rules.calendar import clock_face, zone_named
from bot.rules.errors import RuleError
from bot.rules.message import Message, code, either, message
from bot.rules.text import quote

# Read and write lengths of time, in any of the bot's languages.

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
_MAX_DURATION_LENGTH = 40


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
    if len(text) > _MAX_DURATION_LENGTH:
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


# Split a text such as `tomorrow at 8pm in Berlin` into its day, its time and its place.

_MAX_CLOCK_LENGTH = 100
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
    bare = regex.sub(r"(?<=^\d\d?),(?=\d\d ?h)", ".", translated.folded(text))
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
        return _any_of(translated.spellings_in(name, language))

    weekday = rf"(?P<weekday>{_any_of(_names(language, 'days'))})\.?"
    month = rf"(?P<month_name>{_any_of(_names(language, 'months'))})\.?"
    number = r"(?P<day>\d\d?)(?:\.|st|nd|rd|th|er)?"
    in_words = rf"(?:{number} (?:de |of )?{month}|{month} {number})(?: (?:de )?(?P<year>\d{{4}}))?"
    day = (
        rf"(?:{word(translated.ON_DAY)} )?(?P<dated>(?P<today>{word(translated.TODAY)})"
        rf"|(?P<tomorrow>{word(translated.TOMORROW)})"
        rf"|(?:{weekday} )?(?:{in_words}|{_IN_FIGURES})|{weekday})"
    )
    # The German `7:30 am Freitag` says nothing about the morning.
    digits = _CLOCK.replace("<not on>", rf"(?!{word(translated.ON_DAY)} )")
    clock = (
        rf"(?P<at>{word(translated.AT_TIME)} )?"
        rf"(?:{digits}|(?P<noon>{word(translated.NOON)})|{word(translated.MIDNIGHT)})"
    )
    place = rf"(?: (?:{word(translated.IN_PLACE)} )?(?P<place>\p{{L}}.*))?"
    return regex.compile(rf"(?:{day}[ t]{clock}|{clock} {day}|{clock}){place}")


@dataclass(frozen=True)
class ClockTime:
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


def read_clocks(text: str, codes: Iterable[str]) -> list[ClockTime]:
    """Return the text as each of these languages reads it, if it does."""
    typed = plainly(text) if len(text) <= _MAX_CLOCK_LENGTH else ""
    return [
        ClockTime({name: part for name, part in match.groupdict().items() if part}, code)
        for code in codes
        if (match := _grammar(code).fullmatch(typed))
    ]


# Work out which time someone means, and ask when there is more than one.
#
# Each `read_` function returns every reading, for suggestions. Each `parse_` function insists on
# one. A reading's text can be typed back, and then has no other reading.

START = Limits(1, 60 * DAY)
_HOURS = re.compile(r"(\d\d?)(?:\.([0-5]\d) ?h| ?(?:h|heures|horas) ?(?:([0-5]\d) ?(?:min|m)?)?)")
_H_IS_THE_CLOCK = ("fr", "pt-BR")
_MAX_CHOICES = 8


@dataclass(frozen=True)
class Typist:
    """This is what decides how someone's words are read."""

    language: str = ENGLISH
    server_language: str = ENGLISH
    server_zone: str | None = None

    @property
    def languages(self) -> list[str]:
        codes = dict.fromkeys((self.language, self.server_language, ENGLISH))
        return [each for each in codes if each in languages()]

    @property
    def is_english(self) -> bool:
        return self.language == ENGLISH


class Start(NamedTuple):
    text: str
    at: float


class TimeOfDay(NamedTuple):
    text: str
    at: time
    zone: str | None  # None if the server's is meant


Reading = TypeVar("Reading", Start, TimeOfDay)


def _only(text: str, readings: Sequence[Reading]) -> Reading:
    if len(readings) > 1:
        raise RuleError(
            "{text} could be more than one time. Do you mean {choices}?",
            text=quote(text),
            choices=either([code(each.text) for each in readings[:_MAX_CHOICES]]),
        )
    return readings[0]


def _unreadable(text: str, forms: Message) -> RuleError:
    return RuleError("{text} is not a time that I can read. {forms}", text=quote(text), forms=forms)


def _placed(text: str, typist: Typist) -> list[tuple[ClockTime, str]]:
    """Return each reading of the text as a clock time, with each zone that it can be in."""
    clocks = [clock for clock in read_clocks(text, typist.languages) if clock.times(False)]
    if unplaced := [clock for clock in clocks if not clock.place]:
        if typist.server_zone is None:
            raise RuleError(
                "This server has no time zone yet, so add your city, as in `19:30 Berlin`. "
                "Someone with Manage Server can set the zone with `/settings timezone:`."
            )
        return [(clock, typist.server_zone) for clock in unplaced]
    placed = [(clock, zone) for clock in clocks for zone in read_zones(clock.place)]
    if clocks and not placed:
        raise unknown_zone(min((clock.place for clock in clocks), key=len))
    return placed


def _write_time(at: time, zone: str | None, language: str) -> str:
    face = languages()[language].say(clock_face(at))
    if zone is None:
        return face
    return f"{face} {spellings_in(IN_PLACE, language)[0]} {write_zone(zone, language)}"


def write_moment(at: float, zone: str, language: str) -> str:
    """Write a moment as in `Fri 2 Jan, 19:30 in Berlin`."""
    # On Windows, `fromtimestamp` fails after the year 3000, which a slip of the finger can reach.
    local = (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=at)).astimezone(zone_named(zone))
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        return write_moment(at, "UTC", language)  # the clocks show this time twice that night
    locale = "en_GB" if language == ENGLISH else languages()[language].locale
    day = format_skeleton("MMMEd", local.date(), locale=locale)
    day = day.replace(",", "").replace("Sept", "Sep") if language == ENGLISH else day
    return f"{day}, {_write_time(local.time(), zone, language)}"


def read_times(text: str, typist: Typist) -> list[TimeOfDay]:
    """Return every time of day that the text can mean, for something that repeats."""
    readings = [
        TimeOfDay(_write_time(at, own, typist.language), at, own)
        for clock, zone in _placed(text, typist)
        for own in [zone if clock.place else None]
        for place, at in enumerate(clock.times(typist.is_english))
        if not clock.has_day and not (place and at.hour == 0)  # 12:30 is lunchtime
    ]
    if not readings:
        raise _unreadable(text, message("Try `19:30` or `7:30pm`."))
    return list(dict.fromkeys(readings))


def parse_time(text: str, typist: Typist) -> TimeOfDay:
    return _only(text, read_times(text, typist))


def _next(dates: list[date], at: time, zone: str, now: float) -> list[float]:
    """Return when the clocks next show this time, which may be twice or never when they change."""
    for day in dates:
        local = datetime.combine(day, at, zone_named(zone))
        first, second = (local.replace(fold=fold).astimezone(UTC).timestamp() for fold in (0, 1))
        if first > second > now:
            raise RuleError("The clocks go forward then, and skip that time. Try an hour later.")
        if coming := [moment for moment in (first, second) if moment > now]:
            return coming
    return []


def _moments(
    clock: ClockTime, zone: str, now: float, typist: Typist, planned: float | None
) -> Iterator[float]:
    """Yield each moment that a clock time can mean. One with no day keeps the planned day."""
    today = datetime.fromtimestamp(now, zone_named(zone)).date()
    first_day = today
    if planned and not clock.has_day:
        first_day = max(today, datetime.fromtimestamp(planned, zone_named(zone)).date())
    times = clock.times(typist.is_english)
    for dates in clock.days(first_day, month_first_too=typist.is_english):
        literal, *others = (_next(dates, at, zone, now) for at in times)
        yield from literal
        for other in others:
            if clock.has_day or first_day > today:
                plausible = times[0].hour != 12
            else:
                plausible = times[0].hour < 10 or other < literal
            if plausible:
                yield from other


def _wait_and_clock(text: str, typist: Typist) -> tuple[int | None, bool]:
    """Return the wait that the text can mean, and whether it can be a clock time."""
    wait, match = read_duration(text), _HOURS.fullmatch(plainly(text[:40]))
    if not match or int(match[1]) > 23:
        return wait, wait is None
    hour, to_the_minute = int(match[1]), match[2] or match[3]
    if hour >= 10 and (to_the_minute or typist.language in _H_IS_THE_CLOCK):
        return None, True
    # 2h and 1h30 are waits, since nobody plays at that hour.
    return wait, hour >= 6 or len(match[1]) == 2 or bool(match[2])


def read_starts(
    text: str, now: float, typist: Typist, limits: Limits = START, planned: float | None = None
) -> list[Start]:
    """Return every start that the text can mean, as a wait or by the clock.

    `planned` is the start that this one would replace.
    """
    forms, language = message("Try `20 min`, `19:30` or `7:30pm`."), typist.language
    wait, on_the_clock = _wait_and_clock(text, typist)
    placed = _placed(text, typist) if on_the_clock else []
    if wait is None and not placed:
        raise _unreadable(text, forms)
    zones = {
        at: zone for clock, zone in placed for at in _moments(clock, zone, now, typist, planned)
    }
    starts = [Start(write_moment(at, zones[at], language), at) for at in sorted(zones)]
    if wait is not None:
        starts.append(Start(write_duration(wait, language, as_wait=True), now + wait))
    if not starts:
        raise RuleError(
            "{text} has passed, or is not in the calendar. {forms}", text=quote(text), forms=forms
        )
    allowed = [each for each in starts if now + limits.shortest <= each.at <= now + limits.longest]
    if not allowed:
        raise RuleError(
            "A start is from {shortest} to {longest} away. {forms}",
            shortest=write_duration(limits.shortest, language),
            longest=write_duration(limits.longest, language),
            forms=forms,
        )
    # A reading that is too far off still makes the other one a guess.
    return starts


def parse_start(
    text: str, now: float, typist: Typist, limits: Limits = START, planned: float | None = None
) -> float:
    return _only(text, read_starts(text, now, typist, limits, planned)).at
