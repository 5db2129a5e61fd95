"""Hands players their cards: by DM, or privately in the channel."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.client import BingoBot
from bot.language import say, speaking
from bot.rules.bingo.round import Round
from bot.rules.message import message
from bot.services import languages
from bot.services.bingo import cards, dms
from bot.services.bingo.cards import CardView
from bot.services.scheduler import Job
from bot.ui import direct
from bot.ui.cog import BaseCog
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS, reply
from cogs.bingo.live.cards import LiveCards
from cogs.bingo.live.open_card import Look
from cogs.bingo.screens.card import Following, card_screen
from cogs.bingo.screens.posts import letter_screen
from data import nights, rounds, seats
from data.seats import CardKey
from data.timers import TimerKind

log = logging.getLogger(__name__)

_AT_ONCE = 4  # for each server, so that a big one's cards do not hold up another's
_RETRY_SECONDS = 15
_CLOSED = message(
    "I could not DM you, because your DMs are closed to me. Here is your card instead."
)
_FAILED = message("Discord would not deliver my DM just now. Here is your card instead.")


def _nonce(*facts: object) -> str:
    return hashlib.sha256(" ".join(map(str, facts)).encode()).hexdigest()[:24]


class Dealer(BaseCog):
    def __init__(self, bot: BingoBot, live: LiveCards) -> None:
        super().__init__(bot)
        self._live = live
        self._turns: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._dealing: set[tuple[int, int]] = set()
        bot.scheduler.jobs[TimerKind.DEAL] = Job(self._deal_owed)

    async def show(self, interaction: discord.Interaction, views: Sequence[CardView]) -> None:
        """Reply with these cards, privately."""
        for view in views:
            first = not interaction.response.is_done()
            live = self._live.keeps_up(view.round, by_token=True)
            screen = await self._live.screen(interaction, view, new=True)
            if first and interaction.response.is_done():  # it was deferred
                message_id: int | None = (
                    await interaction.edit_original_response(**screen.to_edit())
                ).id
            else:
                message_id = await reply(interaction, screen)
            if message_id is not None:
                card = self._live.track(view.key, message_id)
                card.shown = Look.of(view, live)
                edit = partial(interaction.followup.edit_message, message_id)
                self._live.renew(card, interaction.edit_original_response if first else edit)

    async def deal(self, interaction: discord.Interaction, round_: Round, *, shown: bool) -> None:
        """DM a new player's cards. Failing that, the reply they already have becomes the card."""
        error = await self._deliver(round_, interaction.user.id)
        if error is None:
            return
        if not direct.closed(error):
            await self.db.write(dms.deal_at, round_.id, self.clock.now() + _RETRY_SECONDS)
        first = CardKey(round_.id, interaction.user.id, 0)
        views = list((await self.db.read(cards.look, [first])).values())
        if not views:
            return
        note = say(_CLOSED if direct.closed(error) else _FAILED)
        screen = await self._live.screen(interaction, views[0], new=False, note=note)
        with suppress(*DISCORD_ERRORS):
            message = await interaction.edit_original_response(**screen.to_edit())
            self._live.renew(
                self._live.track(first, message.id), interaction.edit_original_response
            )
            if not shown:
                await self.show(interaction, views[1:])

    async def _deal_owed(self, round_id: int) -> None:
        if round_ := await self.db.read(rounds.get, round_id):
            owed = {dm.card.user_id for dm in await self.db.read(dms.find, round_id, sent=False)}
            await asyncio.gather(*(self._deliver(round_, user_id) for user_id in sorted(owed)))
            await self._post_letters(round_)
        await self.db.write(dms.deal_at, round_id, self.clock.now() + _RETRY_SECONDS)

    async def _post_letters(self, round_: Round) -> None:
        done, closed = {}, []
        for user_id, letter in (await self.db.read(nights.unsent, round_.id)).items():
            nonce = _nonce(round_.id, user_id, letter, round_.edition)
            try:
                if not round_.over:
                    channel_id = await self.db.read(seats.dm_channel, user_id)
                    with speaking(
                        await self.db.read(languages.of_member, round_.guild_id, user_id)
                    ):
                        screen = letter_screen(round_, letter)
                    await self.services.direct.send(user_id, screen, nonce, channel_id)
            except DISCORD_ERRORS as error:
                if not direct.closed(error):
                    continue
                closed.append(user_id)
            done[user_id] = letter
        if done:
            await self.db.write(dms.settle_letters, round_.id, done, closed, self.clock.now())

    async def _deliver(self, round_: Round, user_id: int) -> Exception | None:
        if (round_.id, user_id) in self._dealing:
            return None
        self._dealing.add((round_.id, user_id))
        turns = self._turns.setdefault(round_.guild_id, asyncio.Semaphore(_AT_ONCE))
        try:
            async with turns:
                return await self._send(round_.id, user_id)
        finally:
            self._dealing.discard((round_.id, user_id))

    async def _send(self, round_id: int, user_id: int) -> Exception | None:
        """A card stays owed unless it is sent, or never can be."""
        owed = await self.db.read(dms.find, round_id, sent=False, user_id=user_id)
        views = await self.db.read(cards.look, [dm.card for dm in owed])
        channel_id = owed[0].channel_id if owed else None
        failure: Exception | None = None
        for dm in owed:
            view, message_id = views.get(dm.card), None
            if view and not view.round.over and not failure:
                live = self._live.keeps_up(view.round, by_token=False)
                screen = await card_screen(self.services.emoji_pictures, view, Following(live))
                try:
                    message = await self.services.direct.send(
                        user_id, screen, _nonce(dm.order, tuple(dm.card)), channel_id
                    )
                except DISCORD_ERRORS as error:
                    log.debug("No DM for a player in round %s: %s", round_id, describe(error))
                    if not direct.closed(error):
                        return error
                    failure = error
                else:
                    channel_id, message_id = message.channel.id, message.id
                    self._live.track(dm.card, message_id, channel_id).shown = Look.of(view, live)
            await self.db.write(dms.settle, dm.card, channel_id, message_id)
        return failure
