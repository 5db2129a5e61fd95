"""Keeps open cards up to date, without getting in the way of calls or taps."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice

import discord

from bot.client import BingoBot
from bot.rules.bingo.round import Round
from bot.services.bingo import cards, dms
from bot.services.bingo.cards import CardView
from bot.ui.cog import BaseCog
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, is_final
from cogs.bingo.screens.card import card_screen, card_text
from data.seats import CardKey

Edit = Callable[..., Awaitable[object]]

_TOKEN_SECONDS = 14.5 * 60
# A DM edit waits for its turn after its state is read, so few are read at a time.
_DM_BATCH, _PRIVATE_BATCH = 8, 24
_EDIT_SECONDS = 15
_RUSH = 8
_PATIENCE = 1.0  # for a batch, so that one slow edit does not hold up every hall


@dataclass(eq=False)
class OpenCard:
    """One message that shows a card."""

    key: CardKey
    message_id: int
    dm_channel_id: int | None
    edit: Edit | None = None  # by an interaction's token, which costs none of the rate limit
    edit_until: float = 0
    text: str = ""
    picture: tuple[int, int] | None = None
    drawing: int = 0
    crossed: bool = False

    def shows(self, view: CardView) -> None:
        self.text, self.picture = card_text(view), _picture(view)


def _picture(view: CardView) -> tuple[int, int]:
    return view.marks, min(view.round.stage, len(view.round.options.stages) - 1)


class LiveCards(BaseCog):
    """Nothing here needs to survive a restart: the next call or tap builds it up again."""

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        self._open: dict[int, dict[tuple[CardKey, bool], OpenCard]] = {}
        self._last_used: dict[int, float] = {}
        # Ordered sets: a card that goes stale again keeps its place, and is drawn once.
        self._stale: dict[bool, dict[OpenCard, None]] = {True: {}, False: {}}
        self._taps = 0

    def track(self, key: CardKey, message_id: int, dm_channel_id: int | None = None) -> OpenCard:
        """Follow this message, in place of any older one for the same card in the same place."""
        now = self._bot.clock.now()
        if key.round_id not in self._open:
            for round_id in [r for r, at in self._last_used.items() if at + _TOKEN_SECONDS < now]:
                self.forget(round_id)
        self._last_used[key.round_id] = now
        known, place = self._open.setdefault(key.round_id, {}), (key, dm_channel_id is not None)
        if place not in known or known[place].message_id != message_id:
            known[place] = OpenCard(key, message_id, dm_channel_id)
        return known[place]

    def renew(self, card: OpenCard, edit: Edit) -> None:
        card.edit, card.edit_until = edit, self._bot.clock.now() + _TOKEN_SECONDS

    def forget(self, round_id: int) -> None:
        self._open.pop(round_id, None)
        self._last_used.pop(round_id, None)

    @contextmanager
    def _drawing(self, card: OpenCard) -> Iterator[None]:
        """Redraws that overlap may land in any order, so one more follows the last of them."""
        card.crossed |= card.drawing > 0
        card.drawing += 1
        try:
            yield
        finally:
            card.drawing -= 1
            if card.crossed and not card.drawing:
                card.crossed, card.picture = False, None
                by_token = card.edit is not None or card.dm_channel_id is None
                self.tasks.start(self._redraw([card], by_token=by_token))

    @contextmanager
    def tapping(self, interaction: discord.Interaction, key: CardKey) -> Iterator[OpenCard]:
        assert interaction.message is not None
        in_dm = interaction.channel_id if interaction.guild_id is None else None
        card = self.track(key, interaction.message.id, in_dm)
        with self._drawing(card):
            yield card
            interaction.message = None  # its 25 buttons need not stay in memory with the token
            self.renew(card, interaction.edit_original_response)
        if twin := self._open.get(key.round_id, {}).get((key, not in_dm)):
            self._stale[not in_dm][twin] = None
            self.tasks.merged((self, not in_dm), partial(self._work_through, not in_dm))

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Refreshes wait while several taps are in here."""
        self._taps += 1
        try:
            yield
        finally:
            self._taps -= 1

    def refresh(self, round_: Round) -> None:
        """The round has changed, so every open card in it is stale."""
        self.tasks.start(self._refresh(round_.id, last=round_.over))

    async def _refresh(self, round_id: int, *, last: bool) -> None:
        for dm in await self._bot.db.read(dms.find, round_id, sent=True):
            assert dm.message_id is not None
            self.track(dm.card, dm.message_id, dm.channel_id)
        for (_, in_dm), card in self._open.get(round_id, {}).items():
            self._stale[in_dm][card] = None
        if last:
            self.forget(round_id)
        for in_dm in self._stale:
            self.tasks.merged((self, in_dm), partial(self._work_through, in_dm))

    async def _work_through(self, in_dm: bool) -> None:
        stale = self._stale[in_dm]
        while stale:
            if self._taps >= _RUSH:
                await asyncio.sleep(0.05)
                continue
            batch = list(islice(stale, _DM_BATCH if in_dm else _PRIVATE_BATCH))
            for card in batch:
                del stale[card]
            redrawing = self.tasks.start(self._redraw(batch, by_token=not in_dm))
            await asyncio.wait([redrawing], timeout=_PATIENCE)

    async def _redraw(self, batch: list[OpenCard], *, by_token: bool) -> None:
        if by_token:
            batch = [card for card in batch if card.edit_until > self._bot.clock.now()]
        with ExitStack() as stack, lane(Lane.REFRESH):
            for card in batch:
                stack.enter_context(self._drawing(card))
            views = await self._bot.db.read(cards.look, [card.key for card in batch])
            edits = (self._edit(c, views[c.key], by_token) for c in batch if c.key in views)
            await asyncio.gather(*edits)

    async def _edit(self, card: OpenCard, view: CardView, by_token: bool) -> None:
        if card.picture != _picture(view):
            changes = card_screen(view).to_edit()
        elif card.text != (text := card_text(view)):
            changes = {"content": text}
        else:
            return
        edit = card.edit
        if not by_token and card.dm_channel_id:
            channel = self._bot.get_partial_messageable(card.dm_channel_id)
            edit = channel.get_partial_message(card.message_id).edit
        assert edit is not None
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                await edit(**changes)
        except DISCORD_ERRORS as error:
            card.picture = None
            if is_final(error):
                # The message is gone or closed to us, and Discord bans bots that keep on trying.
                card.edit_until = 0
                if not by_token:
                    self._open.get(card.key.round_id, {}).pop((card.key, True), None)
                    await self._bot.db.write(dms.settle, card.key, None, None)
        else:
            card.shows(view)
