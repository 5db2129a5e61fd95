"""How much one person may ask of the bot."""

from collections import deque

from cachetools import LRUCache

from bot.rules.errors import RuleError
from bot.ui.text import from_now

_TIDY_AT = 10_000
_OUT_OF_ORDER = 5  # seconds; a time further ahead than this means that the clock was set back


def too_fast(ready_at: float) -> RuleError:
    return RuleError(
        "Slow down a little: that is too much in a row, and others are playing too. "
        "Nothing was done. Try again {when}.",
        when=from_now(ready_at),
    )


class RateLimiter:
    """A limiter that allows a burst, and then a steady number each second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._step = 1 / a_second
        self._slack = (at_once - 1) / a_second
        self._busy_until: dict[int, float] = {}
        self._latest = 0.0

    def _follow_clock(self, now: float) -> None:
        if now < self._latest - _OUT_OF_ORDER:
            back = self._latest - now
            self._latest = now
            self._busy_until = {user: at - back for user, at in self._busy_until.items()}
        self._latest = max(self._latest, now)

    def check(self, user_id: int, now: float) -> None:
        self._follow_clock(now)
        ready_at = self._busy_until.get(user_id, 0) - self._slack
        if now < ready_at:
            raise too_fast(ready_at)

    def spend(self, user_id: int, now: float, amount: float = 1) -> None:
        self._follow_clock(now)
        if len(self._busy_until) > _TIDY_AT:
            self._busy_until = {user: at for user, at in self._busy_until.items() if at > now}
        self._busy_until[user_id] = max(self._busy_until.get(user_id, 0), now) + amount * self._step


class PostQuota:
    """A limit on how many public posts each member of a server may cause in a minute."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: LRUCache[tuple[int, int], deque[float]] = LRUCache(_TIDY_AT)

    def ready_at(self, member: tuple[int, int], now: float) -> float:
        times = [at for at in self._times.get(member, ()) if at <= now + _OUT_OF_ORDER]
        if len(times) < self._most:
            return 0
        return min(times) + 60

    def check(self, member: tuple[int, int], now: float) -> None:
        ready_at = self.ready_at(member, now)
        if now < ready_at:
            raise too_fast(ready_at)

    def spend(self, member: tuple[int, int], now: float) -> None:
        self._times.setdefault(member, deque(maxlen=self._most)).append(now)
