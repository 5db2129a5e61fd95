"""Work out which time someone means, and ask when there is more than one.

Each `read_` function returns every reading, for suggestions. Each `parse_` function insists on
one. A reading's text can be typed back, and then has no other reading.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, TypeVar

from babel.dates import format_skeleton

from bot.language.catalogues import ENGLISH, languages
from bot.reading.clocks import Clock, plainly, read_clocks
from bot.reading.durations import DAY, Limits, read_duration, write_duration
from bot.reading.vocabulary import IN_PLACE, spellings
from bot.reading.zones import read_zones, unknown_zone, write_zone
from bot.rules.calendar import clock_face, zone_named
from bot.rules.errors import RuleError
from bot.rules.message import Message, code, either, message
from bot.rules.text import quote

START = Limits(1, 60 * DAY)
_HOURS = re.compile(r"(\d\d?)(?:\.([0-5]\d) ?h| ?(?:h|heures|horas) ?(?:([0-5]\d) ?(?:min|m)?)?)")
_H_IS_THE_CLOCK = ("fr", "pt-BR")
_MOST_CHOICES = 8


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
            choices=either([code(each.text) for each in readings[:_MOST_CHOICES]]),
        )
    return readings[0]


def _unreadable(text: str, forms: Message) -> RuleError:
    return RuleError("{text} is not a time that I can read. {forms}", text=quote(text), forms=forms)


def _placed(text: str, typist: Typist) -> list[tuple[Clock, str]]:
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
    return f"{face} {spellings(IN_PLACE, language)[0]} {write_zone(zone, language)}"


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
    clock: Clock, zone: str, now: float, typist: Typist, planned: float | None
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
