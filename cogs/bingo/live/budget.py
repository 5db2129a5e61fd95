"""Sharing the bot's few edits among servers."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.services.background import Background
from cogs.bingo.live.open_card import Need, OpenCard

# Some is kept back, for lobbies and DMs and because calls do not come evenly.
_USABLE = 0.8


class _Demand(NamedTuple):
    guild_id: int
    for_calls: float  # requests a second
    for_cards: float


class Budget:
    """The budget decides whose DM cards can follow every call."""

    def __init__(self, rate: float) -> None:
        self._rate = rate * _USABLE
        self._demands: dict[int, _Demand] = {}

    def ask(self, round_id: int, guild_id: int, cards: int, pace: float) -> None:
        self._demands[round_id] = _Demand(guild_id, 2 / pace, cards / pace)  # post and delete

    def release(self, round_id: int) -> None:
        self._demands.pop(round_id, None)

    def covers(self, guild_id: int) -> bool:
        """Return whether the budget covers a game. Servers share equally, and pass on any spare."""
        left = self._rate - sum(demand.for_calls for demand in self._demands.values())
        wants: defaultdict[int, float] = defaultdict(float, {guild_id: 0})
        for demand in self._demands.values():
            wants[demand.guild_id] += demand.for_cards
        return sum(min(want, wants[guild_id]) for want in wants.values()) <= left


class EditQueue:
    """A queue in which servers take turns to send their most urgent card, with no duplicates."""

    def __init__(
        self, tasks: Background, workers: int, edit: Callable[[OpenCard], Awaitable[None]]
    ) -> None:
        self._tasks, self._idle, self._edit = tasks, workers, edit
        self._turns: dict[int, dict[Need, dict[OpenCard, None]]] = {}

    def add(self, guild_id: int, card: OpenCard, need: Need) -> None:
        needs = self._turns.setdefault(guild_id, {each: {} for each in Need})
        for other, cards in needs.items():
            if other is not need:
                cards.pop(card, None)
        needs[need][card] = None
        if self._idle:
            self._idle -= 1
            self._tasks.start(self._work())

    async def _work(self) -> None:
        try:
            while self._turns:
                guild_id = next(iter(self._turns))
                needs = self._turns.pop(guild_id)
                cards = next(cards for cards in needs.values() if cards)
                card = next(iter(cards))
                del cards[card]
                if any(needs.values()):
                    self._turns[guild_id] = needs
                await self._edit(card)
        finally:
            self._idle += 1
