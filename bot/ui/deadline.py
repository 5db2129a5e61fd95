"""The one limit on how long a request to Discord may take.

discord.py sets none. Nor may its requests be cancelled: one that is sleeping off a global 429 then
leaves every later request waiting for ever. So nothing here cancels. The connection is cut instead,
and the request fails as it would on a reset. Its waits for retries and rate limits are finite.
"""

import asyncio

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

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
