"""Count days and weeks by a server's own clock."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from bot.rules.errors import RuleError
from bot.rules.message import Message, mark_term, message

MINUTE, HOUR, DAY = 60, 3600, 86_400
MONTH, YEAR = 30 * DAY, 365 * DAY  # roughly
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


@dataclass(frozen=True)
class Length:
    """How long something lasts: so long from its start, or until a deadline. It is stored."""

    seconds: int = 0
    months: int = 0  # by the calendar in `zone`, and before the seconds
    until: float | None = None
    zone: str = "UTC"

    @property
    def roughly(self) -> int:
        """Return the seconds, whichever months it falls in."""
        years, months = divmod(self.months, 12)
        return years * YEAR + months * MONTH + self.seconds

    @property
    def follows_calendar(self) -> bool:
        return bool(self.months or self.until)

    def end(self, start: float) -> float:
        """Return when it ends. A month from 31 January is the last day of February."""
        if self.until:
            return self.until
        if not self.months:
            return start + self.seconds
        local = datetime.fromtimestamp(start, zone_named(self.zone))
        year, month = divmod(local.year * 12 + local.month - 1 + self.months, 12)
        day = min(local.day, monthrange(year, month + 1)[1])
        return local.replace(year, month + 1, day).timestamp() + self.seconds

    def check_start(self, start: float) -> None:
        if self.until and start >= self.until:
            raise RuleError(
                "The start has to be before the deadline, which is {when}. Change `starts` or "
                "`lasts`.",
                when=f"<t:{int(self.until)}:f>",
            )

    def as_options(self) -> dict[str, Any]:
        """Return the fields that hold it in a round's or a challenge's options."""
        return {"lasts": self.roughly, "by_calendar": self if self.follows_calendar else None}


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
