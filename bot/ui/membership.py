"""Finding out who has left a server, which Discord tells only a bot with a privileged intent."""

import asyncio
from collections.abc import Collection, Coroutine
from contextlib import suppress
from typing import Any

import discord

from bot.rules.bingo.round import NOBODY
from bot.rules.errors import RuleError
from bot.services import members
from bot.services.background import Background, Clock
from bot.ui.allowance import Allowance
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS
from data.database import Database

_UNKNOWN_MEMBER = 10007
_IN_A_QUERY = 100
# A reply waits this long for an answer. A later one still counts, and no answer changes nothing.
_PATIENCE = 1.0


class Membership:
    def __init__(self, bot: discord.Client, db: Database, clock: Clock, tasks: Background) -> None:
        self._bot, self._db, self._clock, self._tasks = bot, db, clock, tasks
        self._optional = Allowance(6, 0.1)

    async def gone(
        self, guild_id: int, user_ids: Collection[int], heir_id: int = NOBODY, last_round: int = 0
    ) -> set[int]:
        """Which of them have left. They are taken out of its games, as `members.left` says."""
        found: set[int] = set()
        await self._briefly(self._look(guild_id, user_ids, (), found, heir_id, last_round))
        return set(found)

    async def review(self, guild_id: int, here: Collection[int], away: Collection[int]) -> bool:
        """Check a leaderboard's people, unless that has been done a lot. True if any have moved."""
        try:
            self._optional.check(guild_id, self._clock.now())
        except RuleError:
            return False
        self._optional.spend(guild_id, self._clock.now())
        moved: set[int] = set()
        await self._briefly(self._look(guild_id, here, away, moved))
        return bool(moved)

    async def _briefly(self, work: Coroutine[Any, Any, None]) -> None:
        await asyncio.wait([self._tasks.start(work)], timeout=_PATIENCE)

    async def _look(
        self,
        guild_id: int,
        here: Collection[int],
        away: Collection[int],
        moved: set[int],
        heir_id: int = NOBODY,
        last_round: int = 0,
    ) -> None:
        async def confirm(user_id: int) -> None:
            if await self._has_left(guild_id, user_id):
                now = self._clock.now()
                await self._db.write(members.left, guild_id, user_id, now, heir_id, last_round)
                moved.add(user_id)

        present: set[int] | None = set()
        if len(here) > 1 or away:
            present = await self._present(guild_id, [*here, *away])
        if present is None:
            return
        if back := present.intersection(away):
            await self._db.write(members.returned, guild_id, back)
            moved.update(back)
        await asyncio.gather(*(confirm(user_id) for user_id in set(here) - present))

    async def _present(self, guild_id: int, user_ids: list[int]) -> set[int] | None:
        """Asked over the gateway, which takes many at once and costs none of the rate limit."""
        guild, present = self._bot.get_guild(guild_id), set[int]()
        if guild is None or guild.unavailable:
            return None
        with suppress(*DISCORD_ERRORS, TimeoutError):
            for start in range(0, len(user_ids), _IN_A_QUERY):
                some = user_ids[start : start + _IN_A_QUERY]
                found = await guild.query_members(user_ids=some, limit=_IN_A_QUERY, cache=False)
                present.update(member.id for member in found)
            return present
        return None

    async def _has_left(self, guild_id: int, user_id: int) -> bool:
        try:
            with lane(Lane.DM):
                await self._bot.http.get_member(guild_id, user_id)
        except DISCORD_ERRORS as error:
            return getattr(error, "code", None) == _UNKNOWN_MEMBER  # nothing else proves it
        return False
