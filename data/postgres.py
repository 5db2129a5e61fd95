"""PostgreSQL: a pool of asyncpg connections."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TypeVar

from sqlalchemy import URL, Connection, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from data.errors import UnusableDatabaseError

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


class Postgres:
    def __init__(self, url: URL) -> None:
        if find_spec("asyncpg") is None:
            raise UnusableDatabaseError(
                'PostgreSQL needs an extra. In the checkout, run: pip install ".[postgres]"'
            )
        self.engine = create_async_engine(
            url,
            hide_parameters=True,
            pool_size=8,
            max_overflow=0,
            pool_pre_ping=True,
            connect_args={
                "timeout": 10,
                "command_timeout": 60,
                "server_settings": _SERVER_SETTINGS,
            },
        )

    async def read(self, work: Callable[[Connection], T]) -> T:
        async with self.engine.connect() as db:
            return await db.run_sync(work)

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
            self.engine.url, hide_parameters=True, isolation_level="REPEATABLE READ"
        )

    async def close(self) -> None:
        await self.engine.dispose()
