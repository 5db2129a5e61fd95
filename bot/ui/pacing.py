"""How fast requests go to Discord, how long each may take, and when the bot is overloaded."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

log = logging.getLogger(__name__)

# Staying under Discord's global rate limit.
#
# discord.py only reacts to a 429. The pacing sits in its HTTP session, so it sees retries too.

# Discord allows 50 in any second. A full burst and a second's refill come to 46.
RATE = 40
_BURST = 6
# Discord publishes no limit on opening DMs, but bars bots that open them too quickly.
_DM_RATE = 10
_DM_BURST = 5
# Games that start together would call together all night, and their daubs would come in waves.
# Each game keeps the rhythm of its first call, so those are spread out.
_FIRST_CALL_RATE = 15
_FIRST_CALL_BURST = 5
# More calls in a row than every game has at once is a flood. DMs then get one request in four.
_FLOOD_CALLS = 160
_DM_EVERY = 4
_REDRAW_EVERY = 4  # requests, during a backlog of tidying


class Lane(IntEnum):
    FIRST_CALL = -1  # a call, once it has waited for its turn among other games' first calls
    CALL = 0
    MESSAGE = 1  # DMs, side posts, shared tables, member look-ups and winning cards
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
        self._waiting: dict[Lane, deque[asyncio.Future[None]]] = {each: deque() for each in Lane}
        self._calls_in_a_row = 0
        self._tidied = 0
        self._timer: asyncio.TimerHandle | None = None

    def hold(self, seconds: float) -> None:
        """Serve nobody for so long."""
        self._serve()
        self._tokens = min(self._tokens, -seconds * self._rate)

    async def take(self, which: Lane) -> None:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting[which].append(turn)
        self._serve()
        await turn

    def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if self._timer:
            self._timer.cancel()
        while waiting := [each for each, turns in self._waiting.items() if turns]:
            which = waiting[0]
            needed = 1 if which is Lane.CALL else (1 + self._burst) / 2
            if self._tokens < needed:
                self._timer = loop.call_later((needed - self._tokens) / self._rate, self._serve)
                return
            if which is Lane.CALL:
                self._calls_in_a_row += 1
            else:
                self._calls_in_a_row = 0
            flood = self._calls_in_a_row > _FLOOD_CALLS and self._calls_in_a_row % _DM_EVERY == 0
            if which is Lane.TIDY and Lane.REFRESH in waiting:
                # A redraw that waited for ever would hold up its card's win.
                self._tidied += 1
                if self._tidied % _REDRAW_EVERY == 0:
                    which = Lane.REFRESH
            if flood and Lane.MESSAGE in waiting:
                which = Lane.MESSAGE
            turn = self._waiting[which].popleft()
            if not turn.cancelled():
                self._tokens -= 1
                turn.set_result(None)


def paced(share: float) -> aiohttp.TraceConfig:
    """Return hooks that hold requests to this process's `share` of the bot's rate limit."""
    everything = Bucket(RATE * share, _BURST * share)
    new_dms = Bucket(_DM_RATE * share, _DM_BURST * share)
    first_calls = Bucket(_FIRST_CALL_RATE * share, _FIRST_CALL_BURST * share)

    async def wait(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" not in request.headers:
            return  # replies to interactions are exempt from the limit
        if request.url.path.endswith("/users/@me/channels"):
            await new_dms.take(Lane.MESSAGE)
        which = _lane.get()
        if which is Lane.FIRST_CALL:
            which = Lane.CALL
            await first_calls.take(which)
        await everything.take(which)

    async def heed(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        # Requests already past discord.py's own check would each earn a 429, and enough earn a ban.
        if (
            ended.response.status == 429
            and ended.response.headers.get("X-RateLimit-Scope") == "global"
        ):
            everything.hold(float(ended.response.headers.get("Retry-After", 1)))

    config = aiohttp.TraceConfig()
    config.on_request_end.append(heed)
    config.on_request_start.append(wait)
    return config


# The one limit on how long a request to Discord may take.
#
# discord.py sets none. Nor may its requests be cancelled: one that is sleeping off a global 429
# then leaves every later request waiting for ever. So nothing here cancels. The connection is cut
# instead, and the request fails as it would on a reset. Its waits for retries and rate limits are
# finite.

SECONDS = 8
_SLOWEST_UPLOAD = 50_000  # bytes a second


class NetworkError(aiohttp.ClientError):
    """A request to Discord failed in a way that aiohttp reports as a bare OSError or timeout."""


def with_network_errors(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """Make every network failure a ClientError, so that no caller has to catch OSError."""

    async def convert(_: object, __: object, failed: aiohttp.TraceRequestExceptionParams) -> None:
        error = failed.exception
        if isinstance(error, OSError) and not isinstance(error, aiohttp.ClientError):
            raise NetworkError from error

    trace.on_request_exception.append(convert)
    return trace


class DeadlineConnector(aiohttp.TCPConnector):
    def __init__(self) -> None:
        super().__init__(limit=0)

    async def connect(
        self, req: aiohttp.ClientRequest, traces: list[Trace], timeout: aiohttp.ClientTimeout
    ) -> Connection:
        connection = await super().connect(req, traces, aiohttp.ClientTimeout(connect=SECONDS))
        if "Upgrade" not in req.headers and connection.transport:  # the gateway stays open
            seconds = SECONDS + int(req.headers.get("Content-Length", 0)) / _SLOWEST_UPLOAD
            timer = asyncio.get_running_loop().call_later(seconds, connection.transport.abort)
            connection.add_callback(timer.cancel)
        return connection


# Keep track of overload, which is when daubs come faster than their pictures can be drawn.

_MINUTE = 60
_CALM_SECONDS = 2


class Load:
    def __init__(self) -> None:
        self._seconds: deque[int] = deque(maxlen=_MINUTE)  # those in which a picture was skipped
        self._without_picture = self._unanswered = 0
        self._log_at = 0

    def shed(self, *, answered: bool) -> None:
        """Record a daub that got no new picture, and log at most one line a minute."""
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
        """Return in how many of the last 60 seconds a picture was skipped."""
        since = time.monotonic() - _MINUTE
        return sum(second >= since for second in self._seconds)

    @property
    def full(self) -> bool:
        return self.busy_seconds > _MINUTE / 2
