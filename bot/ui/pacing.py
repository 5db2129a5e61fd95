"""Keeps the bot under Discord's global rate limit, and decides who goes first.

discord.py only reacts to a 429. This sits in its HTTP session, so it sees retries too.
"""

import asyncio
import heapq
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from itertools import count

import aiohttp

# Discord allows 50 in any second. A full burst and a second's refill come to 46.
_RATE, _BURST = 40, 6
# Discord publishes no limit on opening DMs, but bars bots that open them too quickly.
_DM_RATE, _DM_BURST = 10, 5


class Lane(IntEnum):
    CALL = 0
    DM = 1
    TIDY = 2
    REFRESH = 3


_lane: ContextVar[Lane] = ContextVar("lane", default=Lane.CALL)


@contextmanager
def lane(which: Lane) -> Iterator[None]:
    token = _lane.set(which)
    try:
        yield
    finally:
        _lane.reset(token)


class Bucket:
    """A token bucket that serves lanes in order, and keeps half its burst back for calls."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._tokens = max(burst, 1)
        self._filled_at = 0.0
        self._waiting: list[tuple[Lane, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    async def take(self, which: Lane) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (which, next(self._arrivals), turn))
        self._serve()
        await turn

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if self._timer:
            self._timer.cancel()
        while self._waiting:
            which, _, turn = self._waiting[0]
            needed = 1 if which is Lane.CALL else (1 + self._burst) / 2
            if not turn.cancelled():
                if self._tokens < needed:
                    self._timer = loop.call_later((needed - self._tokens) / self._rate, self._serve)
                    return
                self._tokens -= 1
                turn.set_result(None)
            heapq.heappop(self._waiting)


def paced(share: float) -> aiohttp.TraceConfig:
    """`share` is this process's part of the bot."""
    everything = Bucket(_RATE * share, _BURST * share)
    new_dms = Bucket(_DM_RATE * share, _DM_BURST * share)

    async def wait(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" not in request.headers:
            return  # replies to interactions are exempt from the limit
        if request.url.path.endswith("/users/@me/channels"):
            await new_dms.take(Lane.DM)
        await everything.take(_lane.get())

    config = aiohttp.TraceConfig()
    config.on_request_start.append(wait)
    return config
