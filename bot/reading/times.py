"""Work out which start, end or time of day someone means, and ask when there is more than one.

Each `read_` function returns the readings to suggest. Each `parse_` function insists on one. A
reading's text can be typed back, and then has no other reading.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, TypeVar

from babel.dates import format_skeleton

from bot.language.catalogues import ENGLISH, languages
from bot.reading.asking import Ask, refuse
from bot.reading.clocks import HOUR_MARK, ClockTime, Doubt, plainly, read_clocks
from bot.reading.lengths import in_figures, read_lengths, write_length
from bot.reading.translated import IN_PLACE, MIDNIGHT, UNTIL, every_spelling, spellings_in
from bot.reading.zones import read_zones, unknown_zone, write_zone
from bot.rules.calendar import DAY, MINUTE, Length, clock_face, zone_named
from bot.rules.errors import RuleError
from bot.rules.message import Message, code, either, message
from bot.rules.text import quote


class Limits(NamedTuple):
    """The shortest and longest lengths that a caller accepts."""

    shortest: Length
    longest: Length

    def allow(self, seconds: float) -> bool:
        return self.shortest.roughly <= seconds <= self.longest.roughly

    def written(self, language: str) -> dict[str, str]:
        return {name: write_length(each, language) for name, each in self._asdict().items()}


GAME_LENGTH = Limits(Length(MINUTE), Length(30 * DAY))
CHALLENGE_LENGTH = Limits(Length(MINUTE), Length(months=12))
START = Limits(Length(1), Length(60 * DAY))
_HOURS = re.compile(
    rf"(\d\d?)(?:[.:]([0-5]\d) ?{HOUR_MARK}| ?{HOUR_MARK} ?(?:([0-5]\d) ?(?:min|m)?)?)\.?"
)
_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-zA-Z])?>")
_H_IS_THE_CLOCK = ("fr", "pt-BR")
_MAX_CHOICES = 8
_YEAR_SHOWN_AFTER = 300 * DAY


@dataclass(frozen=True)
class Typist:
    """What decides how someone's words are read, and how to ask them."""

    language: str = ENGLISH
    server_language: str = ENGLISH
    server_zone: str | None = None
    ask: Ask = refuse
    asked_at: float | None = None  # when the question that they are answering was shown

    @property
    def languages(self) -> list[str]:
        codes = dict.fromkeys((self.language, self.server_language, ENGLISH))
        return [each for each in codes if each in languages()]

    @property
    def is_english(self) -> bool:
        return self.language == ENGLISH

    @property
    def zone(self) -> str:
        return self.server_zone or "UTC"


class Moment(NamedTuple):
    text: str
    at: float


class Lasts(NamedTuple):
    text: str
    length: Length


class TimeOfDay(NamedTuple):
    text: str
    at: time
    zone: str | None  # None if the server's is meant


Reading = TypeVar("Reading", Moment, Lasts, TimeOfDay)


def _only(text: str, typist: Typist, allowed: Sequence[Reading], readings: int) -> Reading:
    """Return the reading that is meant. One that is not allowed still makes the other a guess."""
    if readings == 1:
        return allowed[0]
    question = message(
        "{text} could be more than one time. Do you mean {choices}?",
        text=quote(text),
        choices=either([code(each.text) for each in allowed[:_MAX_CHOICES]]),
    )
    return typist.ask(question, [(each.text, each) for each in allowed])


def _meant(
    text: str, now: float, typist: Typist, read: Callable[[float], tuple[list[Reading], int]]
) -> Reading:
    """Return the reading that is meant. Ask again if one has passed while a question waited."""
    allowed, readings = read(now)
    if typist.asked_at:
        with suppress(RuleError):
            offered, _count = read(typist.asked_at)
            readings += len({each.text for each in offered} - {each.text for each in allowed})
    return _only(text, typist, allowed, readings)


def _unreadable(text: str, forms: Message) -> RuleError:
    return RuleError("{text} is not a time that I can read. {forms}", text=quote(text), forms=forms)


def _passed(text: str, forms: Message) -> RuleError:
    return RuleError(
        "{text} has passed, or is not in the calendar. {forms}", text=quote(text), forms=forms
    )


def _placed(clocks: list[ClockTime], typist: Typist) -> list[tuple[ClockTime, str]]:
    """Return each reading of a clock time, with each zone that it can be in."""
    if unplaced := [clock for clock in clocks if not clock.place]:
        if typist.server_zone is None:
            raise RuleError(
                "This server has no time zone yet, so add your city, as in `19:30 Berlin`. "
                "Someone with Manage Server can set the zone with `/settings timezone:`."
            )
        return [(clock, typist.server_zone) for clock in unplaced]
    placed = [(clock, zone) for clock in clocks for zone in read_zones(clock.place)]
    places = [clock.place for clock in clocks if clock.surely_has_place]
    if places and not placed:
        raise unknown_zone(min(places, key=len))
    return placed


def _in_zone(face: str, zone: str, language: str) -> str:
    return f"{face} {spellings_in(IN_PLACE, language)[0]} {write_zone(zone, language)}"


def _write_time(at: time, zone: str | None, language: str) -> str:
    face = languages()[language].say(clock_face(at))
    return face if zone is None else _in_zone(face, zone, language)


def _write_moment(at: float, zone: str, language: str, now: float, *, is_end: bool = False) -> str:
    """Write a moment as in `Fri 2 Jan, 19:30 in Berlin`. An end at 00:00 is the day before's."""
    # On Windows, `fromtimestamp` fails after the year 3000, which a slip of the finger can reach.
    local = (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=at)).astimezone(zone_named(zone))
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        return _write_moment(at, "UTC", language, now)  # the clocks show this time twice that night
    clock = _write_time(local.time(), zone, language)
    if is_end and local.time() == time():
        clock = _in_zone(spellings_in(MIDNIGHT, language)[0], zone, language)
        local -= timedelta(days=1)
    locale = "en_GB" if language == ENGLISH else languages()[language].locale
    skeleton = "yMMMEd" if at > now + _YEAR_SHOWN_AFTER else "MMMEd"
    day = format_skeleton(skeleton, local.date(), locale=locale)
    day = day.replace(",", "").replace("Sept", "Sep") if language == ENGLISH else day
    return f"{day}, {clock}"


def _other_half(at: time) -> time:
    return at.replace(hour=(at.hour + 12) % 24)


def read_times(text: str, typist: Typist) -> list[TimeOfDay]:
    """Return every time of day that the text can mean, for something that repeats."""
    clocks = [clock for clock in read_clocks(text, typist.languages) if not clock.has_day]
    readings = []
    if stamp := _TIMESTAMP.fullmatch(text.strip()):
        local = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(minutes=int(stamp[1]) // MINUTE)
        at = local.astimezone(zone_named(typist.zone)).time()
        own = None if typist.server_zone else typist.zone
        readings.append(TimeOfDay(_write_time(at, own, typist.language), at, own))
    for clock, zone in _placed(clocks, typist):
        own, times = zone if clock.place else None, clock.times()
        if clock.doubt(typist.language) is Doubt.ALWAYS and times[0].hour != 12:  # lunchtime
            times.append(_other_half(times[0]))
        readings += [TimeOfDay(_write_time(at, own, typist.language), at, own) for at in times]
    if not readings:
        raise _unreadable(text, message("Try `19:30` or `7:30pm`."))
    return list(dict.fromkeys(readings))


def parse_time(text: str, typist: Typist) -> TimeOfDay:
    readings = read_times(text, typist)
    return _only(text, typist, readings, len(readings))


def _next(clock: ClockTime, dates: list[date], at: time, zone: str, now: float) -> list[float]:
    """Return when the clocks next show this time, which may be twice or never when they change."""
    for day in dates:
        local = datetime.combine(day, at, zone_named(zone))
        first, second = (local.replace(fold=fold).astimezone(UTC).timestamp() for fold in (0, 1))
        if not clock.has_time:  # a day ends, even where its midnight is skipped
            second = first
        if first > second > now:
            raise RuleError("The clocks go forward then, and skip that time. Try an hour later.")
        if coming := [moment for moment in (first, second) if moment > now]:
            return coming
    return []


def _moments(
    clock: ClockTime, zone: str, now: float, typist: Typist, planned: float | None = None
) -> Iterator[float]:
    """Yield each moment that a clock time can mean. One with no day keeps the planned day."""
    today = datetime.fromtimestamp(now, zone_named(zone)).date()
    first_day = today
    if planned and not clock.has_day:
        first_day = max(today, datetime.fromtimestamp(planned, zone_named(zone)).date())
    doubt = clock.doubt(typist.language)
    for at in clock.times():
        for dates in clock.days(first_day, at, month_first_too=typist.is_english):
            literal = _next(clock, dates, at, zone, now)
            yield from literal
            on_a_day = clock.has_day or first_day > today
            if doubt is Doubt.NONE or (on_a_day and at.hour == 12):
                continue
            other = _next(clock, dates, _other_half(at), zone, now)
            sooner = not literal or other < literal
            if sooner or (doubt is Doubt.ALWAYS and (on_a_day or at.hour < 10)):
                yield from other


def _lengths(text: str, typist: Typist, limits: Limits) -> list[Length]:
    lengths = read_lengths(text, typist.languages, typist.zone)
    if typist.is_english:  # where `90m` is surely minutes
        return [each for each in lengths if limits.allow(each.roughly)] or lengths
    return lengths


def _waits_and_clock(text: str, typist: Typist, limits: Limits) -> tuple[list[Length], bool]:
    """Return the waits that the text can mean, and whether it can be a clock time."""
    waits, match = _lengths(text, typist, limits), _HOURS.fullmatch(in_figures(plainly(text[:40])))
    if not match or int(match[1]) > 23:
        return waits, not waits
    hour, to_the_minute = int(match[1]), match[2] or match[3]
    if hour >= 10 and (to_the_minute or typist.language in _H_IS_THE_CLOCK):
        return [], True
    # 2h and 1h30 are waits, since nobody plays at that hour.
    return waits, hour >= 6 or len(match[1]) == 2 or bool(match[2])


def _stamped(text: str, typist: Typist) -> dict[float, str]:
    """Return the moment in one of Discord's own timestamps, with a zone to show it in."""
    stamp = _TIMESTAMP.fullmatch(text.strip())
    return {int(stamp[1]): typist.zone} if stamp else {}


def _starts(
    text: str, now: float, typist: Typist, limits: Limits, planned: float | None
) -> tuple[list[Moment], int]:
    """Return the starts that are allowed, and how many readings the text has in all."""
    forms, language = message("Try `20 min`, `19:30` or `7:30pm`."), typist.language
    waits, on_the_clock = _waits_and_clock(text, typist, limits)
    clocks = read_clocks(text, typist.languages) if on_the_clock else []
    placed = _placed([clock for clock in clocks if clock.has_time], typist)
    zones = _stamped(text, typist)
    if not (waits or placed or zones):
        raise _unreadable(text, forms)
    for clock, zone in placed:
        zones |= dict.fromkeys(_moments(clock, zone, now, typist, planned), zone)
    coming = sorted(at for at in zones if at > now)
    if not (coming or waits):
        raise _passed(text, forms)
    starts = [
        Moment(_write_moment(at, zones[at], language, now), at)
        for at in coming
        if limits.allow(at - now)
    ]
    starts += [
        Moment(write_length(wait, language, as_wait=True), wait.end(now))
        for wait in waits
        if limits.allow(wait.roughly)
    ]
    if not starts:
        raise RuleError(
            "A start is from {shortest} to {longest} away. {forms}",
            forms=forms,
            **limits.written(language),
        )
    return starts, len(coming) + len(waits)


def read_starts(
    text: str, now: float, typist: Typist, limits: Limits = START, planned: float | None = None
) -> list[Moment]:
    """Return every start that the text can mean, as a wait or by the clock.

    `planned` is the start that this one would replace.
    """
    return _starts(text, now, typist, limits, planned)[0]


def parse_start(
    text: str, now: float, typist: Typist, limits: Limits = START, planned: float | None = None
) -> float:
    return _meant(text, now, typist, lambda at: _starts(text, at, typist, limits, planned)).at


def _deadlines(
    text: str, now: float, typist: Typist, start: float, forms: Message
) -> dict[float, str]:
    """Return each deadline that the text can mean, with its zone."""
    typed = plainly(text[:200])
    words = sorted(map(plainly, every_spelling(UNTIL)), key=len, reverse=True)
    rests = [typed.removeprefix(f"{word} ") for word in words if typed.startswith(f"{word} ")]
    clocks = [clock for rest in rests[:1] for clock in read_clocks(rest, typist.languages)]
    # With no day and no `until`, 1:30 could as well be a length.
    clocks += [clock for clock in read_clocks(text, typist.languages) if clock.has_day]
    placed, zones = _placed(clocks, typist), _stamped(text, typist)
    if not (placed or zones):
        raise RuleError(
            "{text} is not a length of time with its unit, or a date. {forms}",
            text=quote(text),
            forms=forms,
        )
    for clock, zone in placed:
        after = max(now, start) if clock.is_weekday or not clock.has_day else now
        zones |= dict.fromkeys(_moments(clock, zone, after, typist), zone)
    if not any(at > now for at in zones):
        raise _passed(text, forms)
    return {at: zones[at] for at in sorted(zones) if at > now}


def _lasts(
    text: str, now: float, typist: Typist, limits: Limits, start: float
) -> tuple[list[Lasts], int]:
    """Return the lengths or deadlines that are allowed, and how many readings there are in all."""
    forms, language = message("Try `90 min`, `3 days`, `2w` or `March 15`."), typist.language
    if lengths := _lengths(text, typist, limits):
        allowed = [
            Lasts(write_length(each, language), each)
            for each in lengths
            if limits.allow(each.roughly)
        ]
    else:
        zones = _deadlines(text, now, typist, start, forms)
        lengths = [Length(until=at) for at in zones]
        lengths[-1].check_start(start)
        allowed = [
            Lasts(_write_moment(at, zone, language, now, is_end=True), Length(until=at))
            for at, zone in zones.items()
            if limits.allow(at - start)
        ]
    if not allowed:
        raise RuleError(
            "A game lasts from {shortest} to {longest}. {forms}",
            forms=forms,
            **limits.written(language),
        )
    return allowed, len(lengths)


def read_lasts(
    text: str, now: float, typist: Typist, limits: Limits = GAME_LENGTH, start: float | None = None
) -> list[Lasts]:
    """Return every length or deadline that the text can mean, for a game with this `start`."""
    return _lasts(text, now, typist, limits, start or now)[0]


def parse_lasts(
    text: str, now: float, typist: Typist, limits: Limits = GAME_LENGTH, start: float | None = None
) -> Length:
    fixed = None if start == now else start
    return _meant(
        text, now, typist, lambda at: _lasts(text, at, typist, limits, fixed or at)
    ).length
