"""PostgreSQL: a pool of asyncpg connections."""

import inspect
import logging
import re
import ssl
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any, TypeVar
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from data.errors import UnusableDatabaseError

log = logging.getLogger(__name__)
T = TypeVar("T")

_DEADLOCK = "40P01"
_DEADLOCK_RETRIES = 3
# Without the keepalives, a machine that vanishes would keep its shards locked for two hours.
_SERVER_SETTINGS = {
    "lock_timeout": "2s",
    "tcp_keepalives_idle": "20",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
}


# libpq's parameters. asyncpg takes the first kind only inside a URL, and has no use for the second.
_FOR_ITS_URL = (
    *("sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "application_name", "options"),
)
_IGNORED = (
    *("channel_binding", "gssencmode", "sslcompression", "sslsni", "client_encoding", "pgbouncer"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "supa"),
)


def _split(url: URL) -> tuple[URL, dict[str, Any]]:
    """A hosting service's URL, as one that SQLAlchemy takes and the arguments for asyncpg."""
    import asyncpg

    query = {name: values[-1] for name, values in url.normalized_query.items()}
    if query.get("channel_binding") == "require":
        log.warning("The driver has no channel binding. Use sslmode=verify-full in its place.")
    timeout = query.pop("connect_timeout", None) or query.pop("timeout", "10")
    if not re.fullmatch(r"\d+(\.\d+)?", timeout):
        raise UnusableDatabaseError("connect_timeout is in seconds, as in connect_timeout=10.")
    arguments: dict[str, Any] = {"timeout": float(timeout) or None}
    if query.get("sslrootcert") == "system":
        query = {name: value for name, value in query.items() if name not in ("ssl", "sslrootcert")}
        arguments["ssl"] = ssl.create_default_context()
    if passed := {name: query.pop(name) for name in _FOR_ITS_URL if name in query}:
        arguments["dsn"] = f"postgresql://?{urlencode(passed)}"
    query = {name: value for name, value in query.items() if name not in _IGNORED}
    known = {*inspect.signature(asyncpg.connect).parameters, "prepared_statement_cache_size"}
    if unknown := sorted(query.keys() - known):
        raise UnusableDatabaseError(
            f"The database URL has a parameter that the driver does not know. Remove {unknown[0]}."
        )
    return url.set(query=query), arguments


def _configure(connection: Any, _: object) -> None:
    """Once connected, since PgBouncer refuses settings that come with the connection."""
    statements = "; ".join(f"SET {name} = '{value}'" for name, value in _SERVER_SETTINGS.items())
    connection.run_async(lambda driver: driver.execute(statements))


class Postgres:
    def __init__(self, url: URL) -> None:
        if find_spec("asyncpg") is None:
            raise UnusableDatabaseError(
                'PostgreSQL needs an extra. In the checkout, run: pip install ".[postgres]"'
            )
        url, self._arguments = _split(url)
        self.engine = create_async_engine(
            url,
            hide_parameters=True,
            pool_size=8,
            max_overflow=0,
            pool_pre_ping=True,
            connect_args={"command_timeout": 60, **self._arguments},
        )
        event.listen(self.engine.sync_engine, "connect", _configure)

    async def read(self, work: Callable[[Connection], T]) -> T:
        async with self.engine.connect() as db:
            return await db.run_sync(work)

    read_aside = read  # one connection of the pool, which leaves the rest free

    async def write(self, work: Callable[[Connection], T]) -> T:
        retries = _DEADLOCK_RETRIES
        while True:
            try:
                async with self.engine.begin() as db:
                    return await db.run_sync(work)
            except exc.DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) != _DEADLOCK or not retries:
                    raise
                retries -= 1

    def bulk_engine(self) -> AsyncEngine:
        return create_async_engine(
            self.engine.url,
            hide_parameters=True,
            isolation_level="REPEATABLE READ",
            connect_args=self._arguments,
        )

    async def close(self) -> None:
        await self.engine.dispose()
