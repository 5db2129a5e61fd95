"""Lock other processes out, with a lock file for SQLite and advisory locks for PostgreSQL."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import DBAPIError

from data.errors import UnusableDatabaseError
from data.files import FILE_MODE
from data.shards import Shards

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

# The first half of each advisory key. Releases must agree on these to exclude each other.
_TASKS = 0x42494E47
_LAYOUT = 0x42494E48
_SHARD = 0x42494E49
_OWNER = 0x42494E4A
# The second half of a `_TASKS` key.
_SCHEMA = 1
_COMMANDS = 2

_HELD = (
    "FROM pg_locks WHERE locktype = 'advisory' AND granted "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_LAYOUTS_IN_USE = text(f"SELECT DISTINCT objid::bigint {_HELD} AND classid = {_LAYOUT}")
_END_OWN_SESSIONS = text(
    f"SELECT pg_terminate_backend(pid) {_HELD} AND classid = {_OWNER} AND objid::bigint = :owner"
)
_ANSWER_SECONDS = 5


def lock_schema(db: Connection) -> None:
    """Make processes that start together migrate one after the other."""
    if db.dialect.name == "postgresql":
        db.execute(text("SET LOCAL lock_timeout = 0"))
        db.execute(select(func.pg_advisory_xact_lock(_TASKS, _SCHEMA)))


class Lease:
    """The sole right to call some shards' games. SQLite's covers the whole file."""

    def __init__(self, path: Path | None) -> None:
        self._lock = FileLock(f"{path}.lock", mode=FILE_MODE, thread_local=False) if path else None
        self._path = path

    async def hold(self) -> bool:
        """Take the lease or confirm it, and say whether it had to be taken."""
        if self._lock is None or self._lock.is_locked:
            return False
        try:
            self._lock.acquire(timeout=0.2)  # `bingohall status` holds it for an instant
        except Timeout:
            raise UnusableDatabaseError(
                f"Another Bingo Hall is already using {self._path}. "
                "Stop it first, or give this one its own BINGOHALL_DATABASE_URL."
            ) from None
        return True

    async def taken(self) -> bool:
        """Return whether another process holds the lease."""
        try:
            await self.hold()
        except UnusableDatabaseError:
            return True
        await self.release()
        return False

    async def release(self) -> None:
        if self._lock is not None:
            self._lock.release(force=True)

    @asynccontextmanager
    async def syncing_commands(self) -> AsyncIterator[None]:
        """Keep other processes out while this one compares and syncs the commands."""
        yield


class ShardLease(Lease):
    """Session locks on a connection of their own. They end when the process or the server does."""

    def __init__(self, engine: "AsyncEngine", shards: Shards) -> None:
        super().__init__(None)
        self._engine = engine
        self._shards = shards
        self._connection: AsyncConnection | None = None
        self._owner = secrets.randbits(31)

    async def taken(self) -> bool:
        async with self._engine.connect() as db:
            return await db.scalar(_LAYOUTS_IN_USE) is not None

    async def hold(self) -> bool:
        if self._connection is not None:
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    await self._connection.execute(select(1))
            except (DBAPIError, OSError):
                await self.release()
            else:
                return False
        self._connection = await self._engine.connect()
        try:
            await self._take(await self._connection.execution_options(isolation_level="AUTOCOMMIT"))
        except BaseException:
            await self.release()
            raise
        return True

    async def _take(self, db: "AsyncConnection") -> None:
        await db.execute(text("SET lock_timeout = 0"))  # another process may be slow to sync
        # After a network blip, the server may not know yet that our last session is dead.
        await db.execute(_END_OWN_SESSIONS, {"owner": self._owner})
        await db.execute(select(func.pg_advisory_lock(_OWNER, self._owner)))
        # Shard numbers mean the same servers only under the same count.
        await db.execute(select(func.pg_advisory_lock_shared(_LAYOUT, self._shards.count)))
        if set(await db.scalars(_LAYOUTS_IN_USE)) != {self._shards.count}:
            raise UnusableDatabaseError(
                "Another Bingo Hall is using this database with a different --shard-count. "
                "Stop every process before changing the count."
            )
        for shard in sorted(self._shards.ids):
            if not await db.scalar(select(func.pg_try_advisory_lock(_SHARD, shard))):
                raise UnusableDatabaseError(
                    f"Another Bingo Hall is already running shard {shard} on this database. "
                    "Stop it first, or give each process its own --shards."
                )

    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            # Back in the pool, the connection would keep its locks.
            await connection.invalidate()
            await connection.close()

    @asynccontextmanager
    async def syncing_commands(self) -> AsyncIterator[None]:
        assert self._connection is not None
        await self._connection.execute(select(func.pg_advisory_lock(_TASKS, _COMMANDS)))
        try:
            yield
        finally:
            await self._connection.execute(select(func.pg_advisory_unlock(_TASKS, _COMMANDS)))
