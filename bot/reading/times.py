"""Times of day and time zones, as people type them."""

import re
from datetime import time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.reading.durations import DAY, read_duration
from bot.reading.names import matches
from bot.rules.calendar import next_occurrence
from bot.rules.errors import RuleError
from bot.rules.message import Message, message
from bot.rules.text import quote, without_controls

_CLOCK = re.compile(r"(?:at )?(\d{1,2})(?:(?:[:.]| ?h ?)(\d\d))? ?(?:([ap])\.?m?\.?|(h|uhr))?")
_HOURS = re.compile(r"(\d{1,2}) ?h ?(\d\d)?")
_NAMED = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}
_TIMES = message("Try `19:30` or `7:30pm`.")
_FURTHEST = 7 * DAY


def parse_time(text: str, forms: Message = _TIMES) -> time:
    typed = without_controls(text[:40]).lower()
    match = _CLOCK.fullmatch(_NAMED.get(typed, typed))
    hour, minute = (int(match[1]), int(match[2] or 0)) if match else (0, 0)
    if not match or not any(match.groups()[1:]) or minute > 59 or hour > (12 if match[3] else 23):
        raise RuleError(
            "{text} is not a time that I can read. {forms}", text=quote(text), forms=forms
        )
    if match[3]:
        return time(hour % 12 + 12 * (match[3] == "p"), minute)
    if len(match[1]) == 1 and hour:
        clock = f"{hour}:{minute:02}"
        raise RuleError(
            "{text} could be morning or evening. Try `{clock}pm` or `0{clock}`.",
            text=quote(text),
            clock=clock,
        )
    return time(hour, minute)


def _is_on_the_clock(text: str) -> bool:
    """In French and Portuguese 20h is a time of day. 2h is a wait, since nobody plays then."""
    match = _HOURS.fullmatch(without_controls(text[:40]).lower())
    if not match or not 6 <= int(match[1]) <= 23:
        return False
    if len(match[1]) == 2 and match[2]:  # nobody gives so long a wait to the minute
        return True
    hour, minute = int(match[1]), int(match[2] or 0)
    raise RuleError(
        "{text} could be a time of day or a wait. Try `{clock}` or `{wait}`.",
        text=quote(text),
        clock=f"{hour:02}:{minute:02}",
        wait=f"{hour * 60 + minute} min",
    )


def parse_start(text: str, now: float, zone: ZoneInfo) -> float:
    """When a game starts: after so long, or the next time that the server's clock says this."""
    forms = message("Try `20 min`, `19:30` or `7:30pm`.")
    wait = None if _is_on_the_clock(text) else read_duration(text)
    if wait is None:
        return next_occurrence(now, zone, parse_time(text, forms))
    if not 0 < wait <= _FURTHEST:
        raise RuleError("A start is up to 7 days away. {forms}", forms=forms)
    return now + wait


@cache
def zone_names() -> list[str]:
    """Places, and not abbreviations such as EST, which would ignore daylight saving."""
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return ["UTC", *sorted(places)]


def parse_zone(text: str) -> str:
    """A zone's name or its city, or a whole number of hours from UTC."""
    if offset := re.fullmatch(r"(?:utc|gmt) ?(?:([+-]) ?0?(\d\d?)(?::00)?)?", text.strip().lower()):
        hours = int(offset[1] + offset[2]) if offset[1] else 0
        if -12 <= hours <= 14:
            return f"Etc/GMT{-hours:+}" if hours else "UTC"  # whose signs are the other way round
    if re.fullmatch(r"Etc/GMT[+-]\d\d?", text) and text in available_timezones():
        return text
    typed, names = text.strip().replace(" ", "_"), zone_names()
    cities = [name.rpartition("/")[2] for name in names]
    for known in (names, cities):
        found = [names[n] for n in matches(typed, known) if len(known[n]) == len(typed)]
        if found:
            return found[0]
    raise RuleError(
        "{text} is not a time zone that I know. Type a city and pick a suggestion, such as "
        "`Europe/London` or `America/New_York`.",
        text=quote(text),
    )
