"""Run SQLite with one writer and a few readers, each on its own aiosqlite thread.

SQLAlchemy's own aiosqlite driver goes to that thread and back five times for each statement, and
every trip waits for a turn of the event loop. In a busy hall that starves the one writer, so
here a whole transaction makes one trip.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import aiosqlite
from sqlalchemy import URL, Connection, StaticPool, create_engine, event, exc

from data.errors import StorageError, UnusableDatabaseError

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

T = TypeVar("T")

# Long enough for a checkpoint or a backup, short enough to leave time for a reply.
_BUSY_SECONDS = 1.2
_READERS = 2
# How many transactions a thread holds: enough to keep it busy, and few for an urgent one to await.
_HANDED_OVER = 4
_MIN_VERSION = (3, 35)  # for RETURNING and DROP COLUMN
_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 8000000",  # or the -wal stays as large as it has ever been
)
_READER_PRAGMAS = ("cache_size = -500",)  # in KB. Every commit empties it anyway
# A checkpoint holds up every write while it waits for readers.
_CHECKPOINT_WAIT_MS = 100


def postpone_rebuild(db: Connection) -> None:
    """Note in the file's header that the next start has to rebuild it."""
    db.exec_driver_sql("PRAGMA user_version = 1").close()


def needs_rebuild(db: Connection) -> bool:
    """Return whether a rebuild was postponed, or the file is of a kind that never shrinks."""
    postponed = db.exec_driver_sql("PRAGMA user_version").scalar()
    return bool(postponed or not db.exec_driver_sql("PRAGMA auto_vacuum").scalar())


class _Thread(aiosqlite.Connection):
    def __init__(self, file: str, *, writer: bool) -> None:
        super().__init__(
            lambda: sqlite3.connect(file, timeout=_BUSY_SECONDS, isolation_level=None), 64
        )
        self._folder = str(Path(file).parent)
        self._writer = writer
        self._times_locked = 0
        self._turns = asyncio.Semaphore(_HANDED_OVER)

    @cached_property
    def _db(self) -> Connection:
        for pragma in _WRITER_PRAGMAS if self._writer else _READER_PRAGMAS:
            self._conn.execute(f"PRAGMA {pragma}").close()
        return create_engine(
            "sqlite://", creator=lambda: self._conn, poolclass=StaticPool, hide_parameters=True
        ).connect()

    def _transact(self, work: Callable[[Connection], T], times_locked: int) -> T:
        if self._times_locked != times_locked:
            # If all that is queued waited out the lock in turn, no reply would be in time.
            raise StorageError("database is locked")
        try:
            with self._db.begin():
                self._conn.execute("BEGIN IMMEDIATE" if self._writer else "BEGIN")
                return work(self._db)
        except (sqlite3.Error, exc.DBAPIError) as error:
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                self._times_locked += 1
            self._conn.rollback()  # a failed commit can leave the transaction open
            raise

    async def transact(self, work: Callable[[Connection], T], *, urgent: bool = False) -> T:
        times_locked = self._times_locked
        async with nullcontext() if urgent else self._turns:
            result: T = await self._execute(self._transact, work, times_locked)  # type: ignore[no-untyped-call]
        return result

    def _checkpoint(self) -> bool:
        self._conn.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}").close()
        try:
            ((busy, _, _),) = self._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        finally:
            self._conn.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}").close()
        return not busy

    def _rebuild(self) -> None:
        # The system's temporary folder may be small, or be memory.
        folder = self._folder.replace("'", "''")
        self._conn.execute(f"PRAGMA temp_store_directory = '{folder}'").close()
        try:
            self._conn.execute("PRAGMA auto_vacuum = FULL").close()
            self._conn.execute("VACUUM").close()
        finally:
            self._conn.execute("PRAGMA temp_store_directory = ''").close()
        self._conn.execute("PRAGMA user_version = 0").close()

    def _scrub(self, rebuild: bool, then: Callable[[Connection], object] | None) -> bool:
        if not self._checkpoint():
            return False
        if rebuild:
            self._rebuild()
            if not self._checkpoint():
                return False
        if then:
            self._transact(then, self._times_locked)
        return True

    async def scrub(self, rebuild: bool, then: Callable[[Connection], object] | None) -> bool:
        result: bool = await self._execute(self._scrub, rebuild, then)  # type: ignore[no-untyped-call]
        return result

    def _close_db(self) -> None:
        if "_db" in vars(self):
            vars(self).pop("_db").close()

    async def close(self) -> None:
        async with self._turns:  # after those that are waiting
            await self._execute(self._close_db)  # type: ignore[no-untyped-call]
            await super().close()


class _LazyConnection:
    """A connection that opens when it is first needed, and counts those waiting for it."""

    def __init__(self, file: str, *, writer: bool) -> None:
        self._open = partial(_Thread, file, writer=writer)
        self._opening = asyncio.Lock()
        self._thread: _Thread | None = None
        self._closed = False
        self.waiting = 0

    async def run(self, work: Callable[[Connection], T]) -> T:
        return await self.use(lambda thread: thread.transact(work))

    async def use(self, action: Callable[[_Thread], Awaitable[T]]) -> T:
        self.waiting += 1
        try:
            async with self._opening:
                if self._closed:  # a new thread would keep the process from ending
                    raise StorageError("the bot is stopping")
                if self._thread is None:
                    thread = self._open()
                    await thread
                    self._thread = thread
            return await action(self._thread)
        finally:
            self.waiting -= 1

    async def close(self) -> None:
        async with self._opening:
            self._closed = True
            if self._thread is not None:
                thread, self._thread = self._thread, None
                await thread.close()


class Sqlite:
    def __init__(self, url: URL, path: Path | None) -> None:
        if sqlite3.sqlite_version_info < _MIN_VERSION:
            raise UnusableDatabaseError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or "
                "newer. Use a newer Python or system, the Docker image, or PostgreSQL."
            )
        self._url = url
        self._aside = _LazyConnection(str(path), writer=False) if path else None
        self._writer = _LazyConnection(str(path or ":memory:"), writer=True)
        self._readers = [_LazyConnection(str(path), writer=False) for _ in range(_READERS) if path]

    async def read(self, work: Callable[[Connection], T]) -> T:
        least_busy = min(self._readers or [self._writer], key=lambda each: each.waiting)
        return await least_busy.run(work)

    async def read_aside(self, work: Callable[[Connection], T]) -> T:
        return await (self._aside or self._writer).run(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await self._writer.run(work)

    async def write_first(self, work: Callable[[Connection], T]) -> T:
        return await self._writer.use(lambda thread: thread.transact(work, urgent=True))

    async def scrub(self, rebuild: bool, then: Callable[[Connection], object] | None) -> bool:
        return await self._writer.use(lambda thread: thread.scrub(rebuild, then))

    def bulk_engine(self) -> "AsyncEngine":
        from sqlalchemy.ext.asyncio import create_async_engine

        engine = create_async_engine(self._url, hide_parameters=True)
        event.listen(engine.sync_engine, "begin", lambda db: db.exec_driver_sql("BEGIN"))
        return engine

    async def close(self) -> None:
        for connection in filter(None, (self._aside, *self._readers, self._writer)):
            await connection.close()
