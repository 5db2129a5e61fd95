"""Keep track of overload, which is when taps come faster than their pictures can be drawn."""

import logging
import time
from collections import deque

log = logging.getLogger(__name__)

_MINUTE = 60
_CALM_SECONDS = 2


class Load:
    def __init__(self) -> None:
        self._seconds: deque[int] = deque(maxlen=_MINUTE)  # those in which a picture was shed
        self._without_picture = self._unanswered = 0
        self._log_at = 0

    def shed(self, *, answered: bool) -> None:
        """Record a tap that got no new picture. This logs at most one line a minute."""
        now = int(time.monotonic())
        if not self._seconds or self._seconds[-1] != now:
            self._seconds.append(now)
        if answered:
            self._without_picture += 1
        else:
            self._unanswered += 1
        if now >= self._log_at:
            log.warning(
                "Overloaded. Taps since the last such line: %d answered without a new picture, "
                "%d stored too late to answer.",
                self._without_picture,
                self._unanswered,
            )
            self._without_picture = self._unanswered = 0
            self._log_at = now + _MINUTE

    @property
    def shedding(self) -> bool:
        return bool(self._seconds) and time.monotonic() < self._seconds[-1] + _CALM_SECONDS

    @property
    def busy_seconds(self) -> int:
        """Return in how many of the last 60 seconds a picture was shed."""
        since = time.monotonic() - _MINUTE
        return sum(second >= since for second in self._seconds)

    @property
    def full(self) -> bool:
        return self.busy_seconds > _MINUTE / 2
