"""Hands players their cards: by DM, or privately in the channel."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.client import BingoBot
from bot.rules.bingo.events import Opened, Seated
from bot.services.bingo import cards, dms
from bot.services.bingo.cards import CardView
from bot.services.bingo.changes import Change
from bot.ui.cog import BaseCog
from bot.ui.pacing import Lane, lane
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS, reply
from cogs.bingo.live import LiveCards
from cogs.bingo.screens.card import card_screen
from data.seats import CardDM, CardKey

log = logging.getLogger(__name__)

_AT_ONCE = 8
_CLOSED = "I could not DM you, because your DMs are closed to me. Here is your card instead."
_FAILED = "Discord would not deliver my DM just now. Here is your card instead."


def _nonce(dm: CardDM) -> str:
    return hashlib.sha256(f"{dm.order} {tuple(dm.card)}".encode()).hexdigest()[:24]


class Dealer(BaseCog):
    def __init__(self, bot: BingoBot, live: LiveCards) -> None:
        super().__init__(bot)
        self._bot = bot
        self._live = live
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._dealing: set[tuple[int, int]] = set()
        bot.db.listeners.add(Change, self._changed)

    def _changed(self, change: Change) -> None:
        if change.first(Opened) and change.first(Seated):  # nobody pressed Join for these
            self.deal_owed(change.round.id)

    async def show(self, interaction: discord.Interaction, views: Sequence[CardView]) -> None:
        """Reply with these cards, privately."""
        for view in views:
            first = not interaction.response.is_done()
            message_id = await reply(interaction, card_screen(view))
            if message_id is not None:
                card = self._live.track(view.key, message_id)
                card.shows(view)
                edit = partial(interaction.followup.edit_message, message_id)
                self._live.renew(card, interaction.edit_original_response if first else edit)

    async def deal(self, interaction: discord.Interaction, round_id: int, *, shown: bool) -> None:
        """DM a new player's cards. Failing that, the reply they already have becomes the card."""
        error = await self._deliver(round_id, interaction.user.id)
        if error is None:
            return
        first = CardKey(round_id, interaction.user.id, 0)
        views = list((await self._bot.db.read(cards.look, [first])).values())
        if not views:
            return
        reason = _CLOSED if isinstance(error, discord.Forbidden) else _FAILED
        with suppress(*DISCORD_ERRORS):
            message = await interaction.edit_original_response(
                **card_screen(views[0], reason).to_edit()
            )
            self._live.renew(
                self._live.track(first, message.id), interaction.edit_original_response
            )
            if not shown:
                await self.show(interaction, views[1:])

    def deal_owed(self, round_id: int) -> None:
        self.tasks.start(self._deal_owed(round_id))

    async def _deal_owed(self, round_id: int) -> None:
        owed = await self._bot.db.read(dms.find, round_id, sent=False)
        await asyncio.gather(
            *(self._deliver(round_id, user) for user in {d.card.user_id for d in owed})
        )

    async def _deliver(self, round_id: int, user_id: int) -> Exception | None:
        if (round_id, user_id) in self._dealing:
            return None
        self._dealing.add((round_id, user_id))
        try:
            async with self._turns:
                with lane(Lane.DM):
                    return await self._send(round_id, user_id)
        finally:
            self._dealing.discard((round_id, user_id))

    async def _send(self, round_id: int, user_id: int) -> Exception | None:
        db = self._bot.db
        owed = await db.read(dms.find, round_id, sent=False, user_id=user_id)
        views = await db.read(cards.look, [dm.card for dm in owed])
        channel_id = owed[0].channel_id if owed else None
        failure: Exception | None = None
        for dm in owed:
            view, message_id = views.get(dm.card), None
            if view and not view.round.over and not failure:
                try:
                    channel_id = (
                        channel_id or (await self._bot.create_dm(discord.Object(user_id))).id
                    )
                    channel = self._bot.get_partial_messageable(channel_id)
                    message = await channel.send(**card_screen(view).to_send(), nonce=_nonce(dm))
                except DISCORD_ERRORS as error:
                    log.debug("No DM for a player in round %s: %s", round_id, describe(error))
                    failure = error
                else:
                    message_id = message.id
                    self._live.track(dm.card, message.id, channel_id).shows(view)
            await db.write(dms.settle, dm.card, channel_id, message_id)
        return failure
