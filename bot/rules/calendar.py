"""Count days and weeks by a server's own clock."""

from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import count
from zoneinfo import ZoneInfo

from bot.rules.message import Message, mark_term, message

DAYS = (
    mark_term("day", "Monday"),
    mark_term("day", "Tuesday"),
    mark_term("day", "Wednesday"),
    mark_term("day", "Thursday"),
    mark_term("day", "Friday"),
    mark_term("day", "Saturday"),
    mark_term("day", "Sunday"),
)
LAST = 5  # a fifth weekday stands for the last, since most months have no fifth


@cache
def zone_named(name: str) -> ZoneInfo:
    """Return a zone from the tzdata package, since the system's own rules may be out of date."""
    with files("tzdata.zoneinfo").joinpath(name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def clock_face(at: time) -> Message | str:
    """Write a time of day so that it reads back as itself. In English, 10:30 could be evening."""
    clock = f"{at:%H:%M}"
    if at.hour == 12:
        return message("{clock}pm", clock=clock)
    if at.hour in (10, 11):
        return message("{clock}am", clock=clock)
    return clock


def nth_in_month(day: date) -> int:
    """Return 1 for a month's first Friday, say, and 2 for its second."""
    return (day.day + 6) // 7


def _is_nth(day: date, nth: int) -> bool:
    if nth == LAST:
        return (day + timedelta(weeks=1)).month != day.month
    return nth in (0, nth_in_month(day))


def next_occurrence(
    after: float, zone: ZoneInfo, at: time, weekday: int | None = None, nth: int = 0
) -> float:
    """Return the first moment after `after` when the local time is `at`, on `weekday` if given.

    With `nth`, only that weekday of each month counts.
    """
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(days) for days in count())
    moments = (
        datetime.combine(d, at, zone).timestamp()
        for d in days
        if weekday in (None, d.weekday()) and _is_nth(d, nth)
    )
    return next(moment for moment in moments if moment > after)
