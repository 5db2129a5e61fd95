"""Transactions. The work in one is a plain function, so it cannot wait for Discord."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc
from sqlalchemy.ext.asyncio import AsyncConnection

from data import backups, engines, migrations
from data.errors import StorageError, UnusableDatabaseError
from data.locks import Lease, ShardLease
from data.shards import Shards

__all__ = ["Connection", "Database"]

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_DEADLOCK = "40P01"
_DEADLOCK_RETRIES = 3
_OUR_MISTAKES = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)


class Database:
    def __init__(self, url: str, shards: Shards | None = None) -> None:
        self.url = engines.parse_url(url)
        self.path = engines.sqlite_path(self.url)
        self.shards = shards or Shards()
        self._turn: AbstractAsyncContextManager[object] = nullcontext()
        self._times_locked = 0
        if not engines.is_sqlite(self.url):
            self._writer = self._reader = engines.postgres_engine(self.url)
            self._lease: Lease = ShardLease(self._writer, self.shards)
        elif self.shards.whole:
            self._writer = self._reader = engines.sqlite_engine(self.url, writer=True)
            if self.path:
                self._reader = engines.sqlite_engine(self.url, writer=False)
            self._lease = Lease(self.path)
            self._turn = asyncio.Lock()
        else:
            raise UnusableDatabaseError(
                "Running only some of the shards needs PostgreSQL, because a SQLite file serves "
                "one process. Leave out --shards, or see docs/postgres.md."
            )
        self.release = self._lease.release
        self.syncing_commands = self._lease.syncing_commands

    def __str__(self) -> str:
        return str(self.path or self.url.set(query={}))  # a URL prints without its password

    async def hold(self) -> bool:
        """Take or confirm the sole right to call this process's games. True if newly taken."""
        with self._failures():
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            return await self._lease.hold()

    async def open(self) -> None:
        """Take the database and bring its schema up to date."""
        await self.hold()
        found, newest = await self.read(migrations.current), migrations.revisions()[0]
        if found == newest:
            return
        if found and self.path:
            copy = self.path.with_name(f"{self.path.name}.before-{newest}.bak")
            await asyncio.to_thread(backups.copy_file, self.path, copy)
            log.info("Saved a backup as %s before upgrading the database", copy)
        await self.write(migrations.upgrade)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
        await self.release()

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with self._turn if self._reader is self._writer else nullcontext():
            with self._failures():
                async with self._reader.connect() as db:
                    return await db.run_sync(work, *args, **kwargs)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in one transaction. Any exception undoes all of it."""
        times_locked = self._times_locked
        async with self._turn:
            if self._times_locked != times_locked:
                # If each writer in the queue waited out the lock in turn, none could reply in time.
                raise StorageError("database is locked")
            with self._failures():
                retries = _DEADLOCK_RETRIES
                while True:
                    try:
                        async with self._writer.begin() as db:
                            return await db.run_sync(work, *args, **kwargs)
                    except exc.DBAPIError as error:
                        if getattr(error.orig, "sqlstate", None) != _DEADLOCK or not retries:
                            raise
                        retries -= 1

    @asynccontextmanager
    async def transaction(self, *, snapshot: bool = False) -> AsyncIterator[AsyncConnection]:
        """For work that spans two databases. A `snapshot` sees no later changes."""
        with self._failures():
            async with self._writer.connect() as db:
                if snapshot and not engines.is_sqlite(self.url):
                    await db.execution_options(isolation_level="REPEATABLE READ")
                async with db.begin():
                    yield db

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Report trouble with the disk, the file or the server as a StorageError."""
        try:
            yield
        except _OUR_MISTAKES:
            raise
        except Exception as error:
            cause = error.orig if isinstance(error, exc.DBAPIError) else error
            from_driver = type(cause).__module__.startswith("asyncpg")
            if not from_driver and not isinstance(
                error, exc.DBAPIError | exc.TimeoutError | OSError
            ):
                raise
            if getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                self._times_locked += 1
            raise StorageError((str(cause) or type(cause).__name__).splitlines()[0]) from error
