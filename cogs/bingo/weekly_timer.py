"""The timer's job for a weekly night: check its host, keep its server event, and open it."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord
from discord.ext import commands

from bot.client import BingoBot
from bot.language import _
from bot.rules.text import emoji_named, shorten
from bot.services.bingo import weekly
from bot.services.bingo.weekly import Host, Obstacle
from bot.services.scheduler import EPSILON, Job
from bot.ui.cog import BaseCog
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, is_final
from cogs.bingo import audience, role_checks
from data import schedules, timers
from data.schedules import Event, Schedule
from data.timers import TimerKind

_EVENT_LENGTH = timedelta(hours=1)  # an event has to have an end
_MISSING_ACCESS = 50001
# No other error proves anything.
_OBSTACLES = {
    audience.UNKNOWN_MEMBER: Obstacle.HOST_LEFT,
    audience.UNKNOWN_CHANNEL: Obstacle.CHANNEL_GONE,
    _MISSING_ACCESS: Obstacle.NO_ACCESS,
}


async def _look_up_host(guild: discord.Guild, night: Schedule) -> Host | Obstacle:
    try:
        with lane(Lane.MESSAGE):
            channel = await audience.find_channel(guild, night.channel_id)
            member = await guild.fetch_member(night.user_id)
            if not await audience.can_view(member, channel):
                return Obstacle.MAY_NOT_HOST
    except DISCORD_ERRORS as error:
        return _OBSTACLES.get(getattr(error, "code", 0), Obstacle.NO_ANSWER)
    if member.is_timed_out():  # which hides their other rights for a while
        return Obstacle.TIMED_OUT
    rights, role = channel.permissions_for(member), guild.get_role(night.role_id)
    if role and not audience.may_ping(rights, role):
        return Obstacle.MAY_NOT_PING
    winner_role_id = night.options.plan.winner_role_id
    return Host(
        role_ids=frozenset(each.id for each in member.roles),
        moderator=rights.manage_messages,
        parent_id=getattr(channel, "parent_id", None),
        channel_name=channel.name,
        ping_id=role.id if role else 0,
        may_use_tts=rights.send_tts_messages,
        may_have_event=audience.why_no_event(member, channel) is None,
        why_no_winner_role=role_checks.why_host_cannot_give(member, winner_role_id)
        if winner_role_id
        else None,
    )


class WeeklyTimer(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        bot.scheduler.jobs[TimerKind.SCHEDULE] = Job(self._run, self._recover)
        bot.scheduler.jobs[TimerKind.EVENT] = Job(self._withdraw_event)

    async def _run(self, schedule_id: int) -> None:
        night = await self.db.read(schedules.get, schedule_id)
        guild = self._bot.get_guild(night.guild_id) if night else None
        host = await _look_up_host(guild, night) if guild and night else Obstacle.NO_ACCESS
        night = await self.db.write(weekly.advance, schedule_id, host, self.clock.now())
        if night and guild and isinstance(host, Host):
            event = await self._make_event(guild, night, host.channel_name)
            if event:
                await self.db.write(weekly.set_event, schedule_id, event, self.clock.now())

    async def _recover(self, schedule_id: int) -> None:
        if night := await self.db.read(schedules.get, schedule_id):
            await self._review_event(night)
            await self._review_channel(night)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._review_channels(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._review_channels(event.guild_id)

    async def _review_channels(self, guild_id: int) -> None:
        for night in await self.db.read(schedules.of_guild, guild_id):
            await self._review_channel(night)

    async def _review_channel(self, night: Schedule) -> None:
        """Run the night's timer now if its channel, or its thread's parent, may be gone."""
        guild = self._bot.get_guild(night.guild_id)
        if guild and not guild.unavailable and not guild.get_channel_or_thread(night.channel_id):
            await self.db.write(weekly.wake, night, self.clock.now())

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if audience.everyone_can_view(before) and not audience.everyone_can_view(after):
            await self._review_events(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if after.is_default() and before.permissions != after.permissions:
            await self._review_events(after.guild.id)

    async def _review_events(self, guild_id: int) -> None:
        for night in await self.db.read(schedules.of_guild, guild_id):
            await self._review_event(night)

    async def _review_event(self, night: Schedule) -> None:
        """Run the night's timer now if its event may be showing a private channel's title."""
        guild = self._bot.get_guild(night.guild_id)
        channel = guild.get_channel_or_thread(night.channel_id) if guild else None
        if night.event_id and not audience.everyone_can_view(channel):
            await self.db.write(weekly.wake, night, self.clock.now())

    async def _withdraw_event(self, event_id: int) -> None:
        by = self.clock.now() + EPSILON
        guild_id = await self.db.read(timers.guild_if_due, TimerKind.EVENT, event_id, by)
        if guild_id is None:
            return
        try:
            with lane(Lane.TIDY):
                await self._bot.http.delete_scheduled_event(guild_id, event_id)
        except DISCORD_ERRORS as error:
            if not is_final(error):
                event = Event(guild_id, event_id)
                await self.db.write(weekly.retry_withdrawal, event, self.clock.now())
                return
        await self.db.write(timers.clear, TimerKind.EVENT, event_id)

    async def _make_event(
        self, guild: discord.Guild, night: Schedule, channel_name: str
    ) -> Event | None:
        """Make one night's event. It does not repeat, since repeats know no time zone."""
        start = datetime.fromtimestamp(night.next_at, UTC)
        async with self.publicly(guild.id):
            name = shorten(emoji_named(night.options.title), 100) or _("Bingo night")
        with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
            event = await guild.create_scheduled_event(
                name=name,
                start_time=start,
                end_time=start + _EVENT_LENGTH,
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=shorten(f"#{channel_name}", 100),
            )
            return Event(guild.id, event.id)
        return None
