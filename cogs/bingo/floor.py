"""The hall floor: the caller's voice in the channel, and the chores that follow each post."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord.ext import commands

from bot.client import HallBot
from bot.services.hall import clockwork, seating
from bot.services.hall.caller import Caller, ChannelLostError, PostFailedError
from bot.services.hall.clockwork import Post
from bot.ui.cog import HallCog
from bot.ui.door import describe
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, Screen
from cogs.bingo.channel_screens import bare_text, lobby_controls, lobby_text, post_screen
from cogs.bingo.dealer import Dealer
from cogs.bingo.live import LiveCards

log = logging.getLogger(__name__)


def _final(error: Exception) -> bool:
    """Whether the same request would be refused again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


class Floor(HallCog):
    def __init__(self, bot: HallBot) -> None:
        super().__init__(bot)
        self._bot = bot
        self.live = LiveCards(bot, self.tasks)
        self.dealer = Dealer(bot, self.live)
        self.caller = Caller(bot.db, bot.clock, self, bot.online)

    def begin(self) -> None:
        self.tasks.start(self._call())

    async def _call(self) -> None:
        try:
            await self.caller.run()
        except Exception as error:
            # A bot that is up but calls nothing is worse than one that stops and is restarted.
            self._bot.give_up(error)

    @commands.Cog.listener()
    async def on_hall_connection(self) -> None:
        self.caller.poke()

    @commands.Cog.listener()
    async def on_hall_round_changed(self, round_id: int) -> None:
        self.changed(round_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.db.write(clockwork.abandon_channel, channel.id, self.clock.now())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.db.write(clockwork.abandon_channel, event.thread_id, self.clock.now())

    def changed(self, round_id: int) -> None:
        """Someone has changed a round: the caller and the lobby should catch up."""
        self.caller.poke()
        self._refresh_lobby(round_id)

    def refresh_cards(self, round_id: int, *, last: bool = False) -> None:
        self.tasks.start(self.live.refresh(round_id, last=last))

    async def send(self, post: Post) -> int:
        channel = self._bot.get_partial_messageable(post.round.channel_id)
        tts = post.kind == "call" and post.round.options.tts
        screen = post_screen(post)
        while True:
            try:
                return (await channel.send(**screen.to_send(), nonce=post.nonce, tts=tts)).id
            except DISCORD_ERRORS as error:
                status = getattr(error, "status", None)
                if screen.uploads and status in (400, 403):  # Attach Files may be all that is lost
                    screen = replace(screen, uploads=())
                elif status == 400 and screen.text != (bare := bare_text(post)):
                    screen = replace(screen, text=bare)  # AutoMod, over a name or phrase
                else:
                    failure = ChannelLostError if _final(error) else PostFailedError
                    raise failure(describe(error)) from error

    def sent(self, post: Post) -> None:
        round_id = post.round.id
        if post.kind in ("call", "undone"):
            self.tasks.merged(("tidy", round_id), partial(self._tidy, round_id))
        if post.kind in ("result", "closed"):
            self._refresh_lobby(round_id)
        if post.kind != "lobby":
            self.refresh_cards(round_id, last=post.round.over)

    def resumed(self, round_id: int) -> None:
        self.tasks.start(self.dealer.deal_owed(round_id))

    def dropped(self, round_id: int) -> None:
        self._refresh_lobby(round_id)
        self.refresh_cards(round_id, last=True)

    def _refresh_lobby(self, round_id: int) -> None:
        self.tasks.merged(("lobby", round_id), partial(self._edit_lobby, round_id))

    async def _edit_lobby(self, round_id: int) -> None:
        lobby = await self.db.read(seating.lobby, round_id)
        if lobby is None or lobby.round.lobby_message_id is None:
            return
        channel = self._bot.get_partial_messageable(lobby.round.channel_id)
        message = channel.get_partial_message(lobby.round.lobby_message_id)
        # Sent without `attachments`, an edit keeps the picture.
        parts = Screen(lobby_text(lobby), lobby_controls(lobby.round)).to_send()
        with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
            await message.edit(**parts)

    async def _tidy(self, round_id: int) -> None:
        channel_id, stale = await self.db.read(clockwork.stale_posts, round_id)
        channel, gone = self._bot.get_partial_messageable(channel_id), []
        for number, message_id in stale.items():
            try:
                with lane(Lane.TIDY):
                    await channel.get_partial_message(message_id).delete()
            except DISCORD_ERRORS as error:
                if not _final(error):
                    break  # the next call tries again
            gone.append(number)
        if gone:
            await self.db.write(clockwork.forget_posts, round_id, gone)
