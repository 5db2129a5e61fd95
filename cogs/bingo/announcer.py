"""Runs each round's timer, and shows its news in the channel."""

import logging
from dataclasses import replace

import discord
from discord.ext import commands

from bot.client import BingoBot
from bot.rules.bingo import events as ev
from bot.services.bingo import posting, running
from bot.services.bingo.change import Change
from bot.services.scheduler import NEAR, Job
from bot.ui.cog import BaseCog
from bot.ui.courier import Draft, Publisher
from bot.ui.pacing import Lane
from bot.ui.places import ending_for
from cogs.bingo.screens.posts import NewsWriter
from cogs.bingo.speaker import Speaker
from data import rounds
from data.database import Connection
from data.outbox import Post
from data.timers import TimerKind

log = logging.getLogger(__name__)


class Announcer(BaseCog, Publisher[ev.News]):
    kinds = posting.NEWS

    def __init__(self, bot: BingoBot, speaker: Speaker) -> None:
        super().__init__(bot)
        self._speaker = speaker
        bot.scheduler.jobs[TimerKind.ROUND] = Job(self._run, self._recover, NEAR)
        bot.courier.add(self)
        bot.db.listeners.add(Change, _log)

    async def _run(self, round_id: int) -> None:
        claimants = await self.db.write(running.advance, round_id, self.clock.now())
        while claimants:
            sure = await self.services.membership.confirm(*claimants)
            claimants = await self.db.write(
                running.advance, round_id, self.clock.now(), claimants.user_ids, unsure=not sure
            )

    async def _recover(self, round_id: int) -> None:
        back_at = self.services.scheduler.back_at
        if round_ := await self.db.write(running.recover, round_id, self.clock.now(), back_at):
            self._speaker.follow(round_)

    async def draft(self, post: Post, content: ev.News) -> Draft | None:
        round_ = await self.db.read(rounds.get, post.subject)
        if round_ is None:
            return None
        draft = await NewsWriter(self.db, self.services.emoji_pictures, round_, post).draft(content)
        if draft and isinstance(content, ev.Called) and len(round_.called) == 1:
            return replace(draft, lane=Lane.FIRST_CALL)
        return draft

    def lock(self, db: Connection, subject: int) -> None:
        rounds.lock(db, subject)

    def sent(self, db: Connection, post: Post, content: ev.News, now: float) -> None:
        if post.queue is TimerKind.POST:
            running.posted(db, post.subject, content, now)

    def refused(self, db: Connection, post: Post, content: ev.News, code: int, now: float) -> None:
        if post.queue is TimerKind.POST:
            running.abandon(db, post.subject, now, ending_for(code))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.db.write(running.abandon_channel, channel.id, self.clock.now())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.db.write(running.abandon_channel, event.thread_id, self.clock.now())


def _log(change: Change) -> None:
    round_ = change.round
    if change.has(ev.Opened):
        place = round_.channel_id, round_.guild_id
        log.info("Round %s opened in channel %s of server %s", round_.id, *place)
    if change.has(ev.Finished):
        log.info(
            "Round %s closed: %s, after %d calls", round_.id, round_.ending, len(round_.called)
        )
