"""Hands players their cards: by DM, or privately in the channel."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.client import BingoBot
from bot.language import _
from bot.rules.bingo.round import Round
from bot.services.bingo import cards, dealing
from bot.services.bingo.cards import CardView
from bot.services.bingo.dealing import CardDealt, CardPost
from bot.ui import direct
from bot.ui.cog import BaseCog
from bot.ui.courier import Draft, Publisher
from bot.ui.screen import DISCORD_ERRORS, may_embed, reply
from cogs.bingo.live.cards import LiveCards
from cogs.bingo.live.open_card import Look
from cogs.bingo.screens.card import Following, card_screen, retired_screen
from data import rounds, seats
from data.database import Connection
from data.outbox import Post
from data.seats import CardKey


class Dealer(BaseCog, Publisher[CardPost]):
    kinds = dealing.KINDS

    def __init__(self, bot: BingoBot, live: LiveCards) -> None:
        super().__init__(bot)
        self._live = live
        bot.courier.add(self)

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
                card.shown, card.embeds = Look.of(view, live), may_embed(interaction)
                edit = partial(interaction.followup.edit_message, message_id)
                self._live.renew(card, interaction.edit_original_response if first else edit)

    async def deal(self, interaction: discord.Interaction, round_: Round, *, shown: bool) -> None:
        """DM a new player's cards. Failing that, the reply they already have becomes the card."""
        error = await self.services.courier.send_dms_now(round_.id, interaction.user.id)
        first = CardKey(round_.id, interaction.user.id, 0)
        views = list((await self.db.read(cards.look, [first])).values()) if error else []
        if not (error and views):
            return
        note = _("Discord would not deliver my DM just now. Here is your card instead.")
        if direct.closed(error):
            note = _(
                "I could not DM you, because your DMs are closed to me. Here is your card instead."
            )
        screen = await self._live.screen(interaction, views[0], new=False, note=note)
        with suppress(*DISCORD_ERRORS):
            message = await interaction.edit_original_response(**screen.to_edit())
            card = self._live.track(first, message.id)
            card.embeds = may_embed(interaction)
            self._live.renew(card, interaction.edit_original_response)
            if not shown:
                await self.show(interaction, views[1:])

    async def draft(self, post: Post, content: CardPost) -> Draft | None:
        if not isinstance(content, CardDealt):
            return Draft(retired_screen(), keep=False)
        key = CardKey(post.subject, post.user_id or 0, content.slot)
        view = (await self.db.read(cards.look, [key])).get(key)
        if view is None or view.round.over:
            return None
        live = self._live.keeps_up(view.round, by_token=False)

        def follow(message: discord.Message) -> None:
            self._live.track(key, message.id, message.channel.id).shown = Look.of(view, live)

        screen = await card_screen(self.services.emoji_pictures, view, Following(live))
        return Draft(screen, keep=False, on_sent=follow)

    def lock(self, db: Connection, subject: int) -> None:
        rounds.lock(db, subject)

    def sent(self, db: Connection, post: Post, content: CardPost, now: float) -> None:
        if isinstance(content, CardDealt):
            seats.set_dm(
                db, CardKey(post.subject, post.user_id or 0, content.slot), post.message_id
            )

    def refused(self, db: Connection, post: Post, content: CardPost, code: int, now: float) -> None:
        if isinstance(content, CardDealt):
            dealing.stop_sending(db, post, now)
