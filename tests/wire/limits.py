"""Discord's rate limits. The global one is documented; the others are what users report."""

import time
from collections import deque

GLOBAL = 50
_BY_FIRST_SEGMENT = {"channels": (5, 5.0), "webhooks": (5, 2.0)}
_OTHERWISE = 50, 1.0


class Limits:
    def __init__(self):
        self._last_second = deque()
        self._buckets = {}
        self.busiest_second = 0
        self._blocked_until = 0

    def block(self, seconds):
        """Give every request that counts a global 429, for so long."""
        self._blocked_until = time.time() + seconds

    def check(self, route, major, *, counts_globally):
        """The response's headers and, if the request is over a limit, the body of its 429."""
        now = time.time()
        if counts_globally:
            if now < self._blocked_until:
                return refusal(self._blocked_until - now, "global")
            while self._last_second and self._last_second[0] <= now - 1:
                self._last_second.popleft()
            self.busiest_second = max(self.busiest_second, len(self._last_second) + 1)
            if len(self._last_second) >= GLOBAL:
                return refusal(self._last_second[0] + 1 - now, "global")
            self._last_second.append(now)
        if "/interactions/" in route:
            return {}, None
        limit, seconds = _BY_FIRST_SEGMENT.get(route.split("/")[1], _OTHERWISE)
        used, reset = self._buckets.get((route, major), (0, 0))
        if reset <= now:
            used, reset = 0, now + seconds
        self._buckets[route, major] = used + 1, reset
        headers = {
            "X-RateLimit-Bucket": f"{hash(route):x}",
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - used - 1, 0)),
            "X-RateLimit-Reset": f"{reset + 0.001:.3f}",
            "X-RateLimit-Reset-After": f"{reset - now + 0.001:.3f}",
        }
        if used < limit:
            return headers, None
        more, body = refusal(reset - now, "user")
        return headers | more, body


def refusal(wait, scope):
    # discord.py takes a 429 without `Via` for a ban.
    headers = {"Via": "1.1 google", "Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    body = {"message": "Rate limited", "retry_after": wait + 0.001, "global": scope == "global"}
    return headers, body
