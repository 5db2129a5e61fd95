"""Run transactions. The work in one is a plain function, so it cannot wait for Discord."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, exc

from data import backups, files, migrations, urls
from data.disk import Disk
from data.errors import DamagedError, NoSpaceError, StorageError, UnusableDatabaseError
from data.events import Listeners, collect_events
from data.locks import Lease, ShardLease
from data.shards import Shards
from data.sqlite import Sqlite, needs_rebuild, postpone_rebuild

# SQLAlchemy's asyncio part brings its ORM, which takes 7 MB that a bot on SQLite can do without.
if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

__all__ = ["Connection", "Database"]

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_MAX_REBUILD_BYTES = 50_000_000  # rebuilding a larger file would hold up the games
_CORRUPT = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_OUR_MISTAKES = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)
_TROUBLE = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError)


class Database:
    def __init__(
        self,
        url: str,
        shards: Shards | None = None,
        *,
        backup_folder: Path | None = None,
        disk_mb: int | None = None,
    ) -> None:
        self.url = urls.parse_url(url)
        self.path = urls.sqlite_path(self.url)
        self.shards = shards or Shards()
        self.disk = Disk(self.path, backup_folder, disk_mb)
        if not urls.is_sqlite(self.url):
            from data.postgres import Postgres

            self._driver: Postgres | Sqlite = Postgres(self.url)
            self._lease: Lease = ShardLease(self._driver.engine, self.shards)
        elif self.shards.whole:
            self._driver = Sqlite(self.url, self.path)
            self._lease = Lease(self.path)
        else:
            raise UnusableDatabaseError(
                "Running only some of the shards needs PostgreSQL, because a SQLite file serves "
                "one process. Leave out --shards, or see docs/postgres.md."
            )
        self.listeners = Listeners()
        self.release = self._lease.release
        self.syncing_commands = self._lease.syncing_commands

    def __str__(self) -> str:
        return str(self.path or self.url.set(query={}))  # a URL prints without its password

    async def hold(self) -> bool:
        """Take or confirm the sole right to call this process's games. Return True if it is new."""
        with self._failures():
            if self.path:
                files.make_folder(self.path.parent)
            return await self._lease.hold()

    def check_files(self) -> None:
        """Refuse an empty SQLite file, or a -wal without its database. This opens nothing."""
        if self.path:
            with self._failures():
                files.check_present(self.path)

    async def open(self) -> None:
        """Make the database ready for a bot to run on."""
        if await self.upgrade():  # beside a new database, an old copy may be all that is left
            self.delete_old_copies(time.time())
        if self.path:
            await self._tidy(rebuild=await self.read(needs_rebuild))

    async def _tidy(self, *, rebuild: bool) -> None:
        """Scrub if that can be done. It is never a condition of starting."""
        try:
            await self.scrub(rebuild=rebuild)
        except DamagedError:
            raise
        except StorageError as error:
            log.warning("Could not tidy %s: %s", self, error)

    async def upgrade(self) -> bool:
        """Take the database and bring its schema up to date. Return False if it was new."""
        self.check_files()
        if await self.hold() and self.path:
            with self._failures():
                if not self.path.exists():
                    await asyncio.to_thread(files.create, self.path)
                await asyncio.to_thread(backups.check_ours, self.path)
                files.make_private(self.path)
                files.delete_staged(self.path)
        found = await self.read(migrations.current)
        newest = migrations.revisions()[0]
        if found != newest:
            if found and self.path:
                await self._copy_before_upgrade(self.path, newest)
                await self._tidy(rebuild=True)  # earlier releases left deleted rows in free pages
            await self.write(migrations.upgrade)
        return found is not None

    async def _copy_before_upgrade(self, path: Path, revision: str) -> None:
        try:
            copy = await asyncio.to_thread(backups.copy_before_upgrade, path, revision, self.disk)
        except NoSpaceError as error:  # an upgrade is one transaction, so it is safe without
            log.warning("Upgrading the database without saving a copy: %s.", error)
        else:
            log.info("Saved %s before upgrading the database. It is kept for 7 days.", copy)

    def delete_old_copies(self, now: float) -> float | None:
        """Delete the upgrade copies that are a week old, and return when the next one will be."""
        with self._failures():
            return files.delete_old_copies(self.path, now) if self.path else None

    async def scrub(
        self, *, rebuild: bool = False, then: Callable[[Connection], object] | None = None
    ) -> bool:
        """Clear deleted rows out of SQLite's files. Return False if a reader is in the way.

        `rebuild` writes the whole file afresh, which also clears the stray copies that SQLite
        leaves when it moves rows between pages. One that fails or would not fit waits for the next
        start. `then` is written on success, before anything else.
        """
        if isinstance(self._driver, Sqlite):
            if rebuild and self.path:
                try:
                    with self._failures():
                        self._check_space_to_rebuild(self.path)
                        return await self._driver.scrub(True, then)
                except DamagedError:
                    raise
                except StorageError as error:
                    log.warning("Rebuilding %s has to wait for a later start: %s.", self, error)
                    await self.write(postpone_rebuild)
            with self._failures():
                return await self._driver.scrub(False, then)
        if then:
            await self.write(then)
        return True

    def _check_space_to_rebuild(self, path: Path) -> None:
        if 2 * backups.bytes_used(path) > self.disk.measure().spare:  # a copy, and the -wal
            raise NoSpaceError("it takes twice the file's size in free space")

    async def scrub_erased(self, then: Callable[[Connection], object]) -> bool:
        """Scrub while games run. A small file is rebuilt now, and a large one at the next start."""
        with self._failures():
            large = self.path is not None and self.path.stat().st_size > _MAX_REBUILD_BYTES
        if large:
            await self.write(postpone_rebuild)
        return await self.scrub(rebuild=not large, then=then)

    async def close(self) -> None:
        await self.release()
        await self._driver.close()

    async def read(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self._failures():
            return await self._driver.read(lambda db: work(db, *args, **kwargs))

    async def read_aside(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a long read on a connection that no game is waiting for."""
        with self._failures():
            return await self._driver.read_aside(lambda db: work(db, *args, **kwargs))

    async def in_batches(
        self,
        batch: Callable[Concatenate[Connection, P], bool],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Write a batch for as long as it says that there is more. Others go in between."""
        while await self.write(batch, *args, **kwargs):
            pass

    async def in_use(self) -> bool:
        """Return whether a bot is running on this database."""
        with self._failures():
            return await self._lease.taken()

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `work` in one transaction. Any exception undoes all of it."""
        return await self._write(self._driver.write, lambda db: work(db, *args, **kwargs))

    async def write_first(
        self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Write ahead of the queue for SQLite's one writer. It is for one caller at a time."""
        driver = self._driver
        write = driver.write_first if isinstance(driver, Sqlite) else driver.write
        return await self._write(write, lambda db: work(db, *args, **kwargs))

    async def _write(
        self,
        write: Callable[[Callable[[Connection], Any]], Awaitable[tuple[T, list[object]]]],
        work: Callable[[Connection], T],
    ) -> T:
        def transaction(db: Connection) -> tuple[T, list[object]]:
            db.info[Disk] = self.disk  # for data/room.py
            return collect_events(db, work)

        with self._failures():
            result, events = await write(transaction)
        for event in events:
            self.listeners.dispatch(event)
        return result

    @asynccontextmanager
    async def bulk(self) -> AsyncIterator["AsyncConnection"]:
        """Open a transaction that sees no later changes, for work that spans two databases."""
        engine = self._driver.bulk_engine()
        try:
            with self._failures():
                async with engine.begin() as db:
                    yield db
        finally:
            await engine.dispose()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Report trouble with the disk, the file or the server as a StorageError."""
        try:
            yield
        except _OUR_MISTAKES:
            raise
        except Exception as error:
            cause = error.orig if isinstance(error, exc.DBAPIError) else error
            if not isinstance(error, _TROUBLE) and not type(cause).__module__.startswith("asyncpg"):
                raise
            damaged = getattr(cause, "sqlite_errorname", "").startswith(_CORRUPT)
            kind = DamagedError if damaged else StorageError
            raise kind((str(cause) or type(cause).__name__).splitlines()[0]) from error
