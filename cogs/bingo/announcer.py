"""The job behind a round's timer: it posts what is in the outbox."""

import logging
from dataclasses import replace

import discord
from discord.ext import commands

from bot.client import BingoBot
from bot.language import speaking
from bot.rules.bingo.events import Called
from bot.services.bingo import outbox
from bot.services.bingo.outbox import Outgoing
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS, is_final
from cogs.bingo.access import ending_for
from cogs.bingo.screens.posts import bare_text, post_screen
from cogs.bingo.speaker import Speaker
from data.timers import TimerKind

log = logging.getLogger(__name__)


class Announcer(BaseCog):
    def __init__(self, bot: BingoBot, speaker: Speaker) -> None:
        super().__init__(bot)
        self._bot, self._speaker = bot, speaker
        bot.scheduler.jobs[TimerKind.ROUND] = Job(self._run, self._recover)

    async def _run(self, round_id: int) -> None:
        write, now = self.db.write, self.clock.now
        post = await write(outbox.advance, round_id, now())
        while post is not None:
            try:
                with speaking(post.language):
                    message_id = await self._send(post)
            except Exception as error:
                surprise = not isinstance(error, DISCORD_ERRORS)
                log.warning(
                    "Round %s cannot post: %s", round_id, describe(error), exc_info=surprise
                )
                if is_final(error):
                    await write(outbox.abandon, round_id, now(), ending_for(error))
                else:
                    await write(outbox.failed, round_id, now())
                return
            self._speaker.follow(post.round, post.news)
            post = await write(outbox.posted, round_id, post.number, message_id, now())

    async def _recover(self, round_id: int) -> None:
        if round_ := await self.db.write(outbox.recover, round_id, self.clock.now()):
            self._speaker.follow(round_)

    async def _send(self, post: Outgoing) -> int:
        channel = self._bot.get_partial_messageable(post.round.channel_id)
        tts = isinstance(post.news, Called) and post.round.options.tts
        screen = await post_screen(self._bot.emoji_pictures, post)
        while True:
            try:
                return (await channel.send(**screen.to_send(), nonce=post.nonce, tts=tts)).id
            except discord.HTTPException as error:
                if screen.uploads and error.status in (400, 403):
                    screen = replace(screen, uploads=())  # Attach Files may be all that is lost
                elif error.status == 400 and screen.text != (bare := bare_text(post)):
                    screen = replace(
                        screen, text=bare, appendix=""
                    )  # AutoMod, over a name or phrase
                else:
                    raise

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.db.write(outbox.abandon_channel, channel.id, self.clock.now())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.db.write(outbox.abandon_channel, event.thread_id, self.clock.now())
