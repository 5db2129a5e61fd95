"""Recount challenges on a connection that no game waits for, and share each recount."""

import asyncio
from weakref import WeakValueDictionary

from bot.rules.challenge.challenge import MAX_PLAYERS, Challenge
from bot.services.challenge import views
from bot.services.challenge.views import Table
from data.database import Database

# These bound the memory that is held.
_MOST_TABLES = 8
_MOST_SCORES = MAX_PLAYERS + 500


class Recounts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._latest: dict[int, Table] = {}  # by challenge, oldest first
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def table(self, seen: Challenge) -> Table:
        """Return a table that is at least as new as a challenge that has just been read."""
        async with self._turns.setdefault(seen.id, asyncio.Lock()):
            table = self._latest.pop(seen.id, None)
            if table is None or table.challenge.edition < seen.edition:
                del table  # or a big one would be held twice
                table = await self._db.read_aside(views.table, seen.id)
            self._latest[seen.id] = table
            while len(self._latest) > 1 and self._too_many():
                del self._latest[next(iter(self._latest))]
            return table

    def _too_many(self) -> bool:
        scores = sum(len(table.standings.ranked) for table in self._latest.values())
        return len(self._latest) > _MOST_TABLES or scores > _MOST_SCORES
