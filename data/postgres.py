"""Run PostgreSQL through a pool of asyncpg connections, as securely as its URL demands."""

import asyncio
import re
from collections.abc import Callable
from contextlib import ExitStack
from importlib.util import find_spec
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

from pydantic import Field, NonNegativeInt, TypeAdapter, ValidationError
from sqlalchemy import URL, Connection, Dialect, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_

from data.errors import UnusableDatabaseError
from data.postgres_security import HANDLED, ssl_argument

T = TypeVar("T")

_DEADLOCK = "40P01"
_LOCK_TIMEOUT = "55P03"
_RETRIES = 3
_COMMAND_SECONDS = 60
_CATCH_UP_SECONDS = 0.4  # with the lock timeout, this leaves time to answer within Discord's 3 s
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
    *("sslcompression", "sslsni", "client_encoding", "supa"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
)
# asyncpg's own. Those left out take Python objects, or could hold demands that go unchecked.
_AS_TEXT = (
    *("host", "port", "user", "password", "passfile", "database"),
    *("target_session_attrs", "krbsrvname", "gsslib"),
)
_SECONDS = Annotated[float, Field(ge=0, allow_inf_nan=False)]
# These need a type, which a URL does not give. Each has a value that works, to show in a refusal.
_TYPED: dict[str, tuple[Any, str]] = {
    "statement_cache_size": (NonNegativeInt, "100"),
    "prepared_statement_cache_size": (NonNegativeInt, "100"),
    "max_cacheable_statement_size": (NonNegativeInt, "15360"),
    "max_cached_statement_lifetime": (_SECONDS, "300"),
    "command_timeout": (Annotated[_SECONDS, Field(gt=0)], "60"),
    "direct_tls": (bool, "true"),
}
_USE_DIRECT_ADDRESS = (
    "Through a pooler in transaction mode, two bots could call the same games. "
    "Use the database's direct address, or a pooler in session mode."
)


def _typed(name: str, value: str) -> Any:
    kind, example = _TYPED[name]
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError:
        raise UnusableDatabaseError(
            f"The database URL's {name} cannot be {value}. Write it like {name}={example}."
        ) from None


def _split(url: URL) -> tuple[URL, dict[str, Any]]:
    """Split a hosting service's URL into one that SQLAlchemy takes, and arguments for asyncpg."""
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    if query.pop("pgbouncer", "false").lower() not in ("false", "0"):
        raise UnusableDatabaseError(
            f"The pgbouncer parameter marks a pooler's URL. {_USE_DIRECT_ADDRESS}"
        )
    timeout = query.pop("connect_timeout", None) or query.pop("timeout", "10")
    if not re.fullmatch(r"\d+(\.\d+)?", timeout):
        raise UnusableDatabaseError("connect_timeout is in seconds, as in connect_timeout=10.")
    arguments: dict[str, Any] = {"timeout": float(timeout) or None}
    arguments |= {name: _typed(name, query.pop(name)) for name in _TYPED if name in query}
    if not re.fullmatch(r"[\d,]*", query.get("port", "")):
        raise UnusableDatabaseError("The database URL's port is a number, as in port=5432.")
    hosts = ",".join(url.normalized_query.get("host", ())) or url.host
    arguments["ssl"] = ssl_argument(query, hosts)
    passed = {name: query.pop(name) for name in _FOR_ITS_URL if name in query}
    if passed:
        arguments["dsn"] = f"postgresql://?{urlencode(passed)}"
    dropped = (*_IGNORED, *HANDLED)
    query = {name: value for name, value in query.items() if name not in dropped}
    if unknown := sorted(query.keys() - _AS_TEXT):
        raise UnusableDatabaseError(
            f"The database URL has a parameter that the bot does not know. Remove {unknown[0]}."
        )
    return url.set(query=query), arguments


def _configure(connection: Any, _: object) -> None:
    """Apply settings after connecting, since PgBouncer refuses any that come with a connection."""
    statements = "; ".join(f"SET {name} = '{value}'" for name, value in _SERVER_SETTINGS.items())
    connection.run_async(lambda driver: driver.execute(statements))


async def _share_sessions(first: Any, second: Any) -> bool:
    """Say whether two connections take turns on the server's sessions, and so share their locks.

    Such a pooler either lends the second connection the session that the first has just used, or
    moves the first to another. Neither can happen to a connection that has a session of its own.
    """

    async def session(connection: Any) -> int:
        async with connection.transaction():
            return int(await connection.fetchval("SELECT pg_backend_pid()"))

    before = await session(first)
    async with second.transaction():
        return await session(second) == before or await session(first) != before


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
            connect_args={"command_timeout": _COMMAND_SECONDS, **self._arguments},
        )
        self._pooling_checked = False
        self._commits = 0
        event.listen(self.engine.sync_engine, "do_connect", self._check_pooling)
        event.listen(self.engine.sync_engine, "connect", _configure)

    def _check_pooling(
        self, dialect: Dialect, _: object, args: list[Any], kwargs: dict[str, Any]
    ) -> None:
        """Refuse a pooler in transaction mode, before the first connection takes any lock."""
        if self._pooling_checked:
            return
        with ExitStack() as stack:
            pair = []
            for _ in range(2):
                # A cached statement has a name, which would clash in a shared session.
                connection = dialect.connect(*args, **{**kwargs, "statement_cache_size": 0})
                pair.append(dialect.get_driver_connection(connection))
                stack.callback(pair[-1].terminate)  # `close` would wait for the server to hang up
            if await_(_share_sessions(*pair)):
                raise UnusableDatabaseError(
                    f"The database URL leads to a shared pool. {_USE_DIRECT_ADDRESS}"
                )
        self._pooling_checked = True

    async def read(self, work: Callable[[Connection], T]) -> T:
        async with self.engine.connect() as db:
            return await db.run_sync(work)

    read_aside = read  # one connection of the pool, which leaves the rest free

    async def write(self, work: Callable[[Connection], T]) -> T:
        retries = _RETRIES
        while True:
            commits = self._commits
            try:
                async with self.engine.begin() as db:
                    result = await db.run_sync(work)
            except exc.DBAPIError as error:
                if not (retries and await self._worth_retrying(error, commits)):
                    raise
                retries -= 1
            else:
                self._commits += 1
                return result

    async def _worth_retrying(self, error: exc.DBAPIError, commits_before: int) -> bool:
        """Retry a deadlock, or a wait that was probably behind this process's own writes.

        The lock timeout is for a database that is stuck. If our writes are still committing, it is
        only busy, as when fifty people claim at once on a slow machine.
        """
        state = getattr(error.orig, "sqlstate", None)
        if state != _LOCK_TIMEOUT:
            return state == _DEADLOCK
        if self._commits == commits_before:  # the holder may be ours, after a stall of the loop
            await asyncio.sleep(_CATCH_UP_SECONDS)
        return self._commits > commits_before

    def bulk_engine(self) -> AsyncEngine:
        return create_async_engine(
            self.engine.url,
            hide_parameters=True,
            isolation_level="REPEATABLE READ",
            connect_args=self._arguments,
        )

    async def close(self) -> None:
        await self.engine.dispose()
