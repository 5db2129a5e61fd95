"""Share a few places fairly, so that nobody waits behind all that someone else has sent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count


@dataclass(eq=False)
class _Ticket:
    guild_id: int
    user_id: int
    called: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def member(self) -> tuple[int, int]:
        return self.guild_id, self.user_id


class Turns:
    """Servers take turns, and so do the members of each. A member holds one place at a time."""

    def __init__(self, places: int, *, for_one_server: int = 1) -> None:
        self._places, self._for_one_server = places, for_one_server
        self._tickets: list[_Ticket] = []
        self._last_turn: dict[int | tuple[int, int], int] = {}  # of each server and member
        self._turns = count(1)

    @asynccontextmanager
    async def take(self, guild_id: int, user_id: int) -> AsyncIterator[None]:
        ticket = _Ticket(guild_id, user_id)
        self._tickets.append(ticket)
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            self._call_next()
            if not self._tickets:
                self._last_turn.clear()

    def _call_next(self) -> None:
        holders = [each for each in self._tickets if each.called.is_set()]
        if len(holders) >= self._places:
            return
        if allowed := [each for each in self._tickets if self._may_join(each, holders)]:
            ticket = min(allowed, key=self._last_served)
            self._last_turn[ticket.guild_id] = self._last_turn[ticket.member] = next(self._turns)
            ticket.called.set()

    def _may_join(self, ticket: _Ticket, holders: list[_Ticket]) -> bool:
        neighbours = [each.user_id for each in holders if each.guild_id == ticket.guild_id]
        return len(neighbours) < self._for_one_server and ticket.user_id not in neighbours

    def _last_served(self, ticket: _Ticket) -> tuple[int, int]:
        return self._last_turn.get(ticket.guild_id, 0), self._last_turn.get(ticket.member, 0)
