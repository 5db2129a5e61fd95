"""Count days and weeks by a server's own clock."""

from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from bot.rules.message import mark_term

DAYS = (
    mark_term("day", "Monday"),
    mark_term("day", "Tuesday"),
    mark_term("day", "Wednesday"),
    mark_term("day", "Thursday"),
    mark_term("day", "Friday"),
    mark_term("day", "Saturday"),
    mark_term("day", "Sunday"),
)


def next_occurrence(after: float, zone: ZoneInfo, at: time, weekday: int | None = None) -> float:
    """Return the first moment after `after` when the local time is `at`, on `weekday` if given."""
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(days) for days in count())
    moments = (
        datetime.combine(d, at, zone).timestamp() for d in days if weekday in (None, d.weekday())
    )
    return next(moment for moment in moments if moment > after)
