"""`/schedule`: nights that come round every week."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import BingoBot
from bot.language import _, say, speaking
from bot.reading.names import matches
from bot.rules.calendar import DAYS
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark, message, term
from bot.rules.text import emoji_named, shorten
from bot.services import languages, server_settings
from bot.services.bingo import weekly
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog, answered
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, Screen, reply, suggest
from bot.ui.syncing import choice
from bot.ui.text import from_now, lines, phrase
from cogs.bingo.access import try_the_place
from data import schedules
from data.schedules import Schedule
from data.timers import TimerKind

_LENGTH = timedelta(hours=1)  # an event has to have an end


def _when(schedule: Schedule) -> str:
    day = say(term("day", DAYS[schedule.weekday]))
    return f"{day} {schedule.minute // 60:02}:{schedule.minute % 60:02}"


def _described(schedule: Schedule) -> str:
    title, role = schedule.options.title, schedule.role_id
    parts = (
        title and phrase(title, 40),
        _("**{time}** in {channel}", time=_when(schedule), channel=f"<#{schedule.channel_id}>"),
        _("pinging {role}", role=f"<@&{role}>") if role else "",
    )
    return ", ".join(filter(None, parts)) + ". " + _("Next {when}", when=from_now(schedule.next_at))


def _check_may_ping(interaction: discord.Interaction, role: discord.Role) -> str:
    """Returns a warning, if the bot's own ping would be silent."""
    theirs = interaction.permissions
    if role.is_default():
        raise RuleError("I do not ping everyone. Pick a role that people have chosen to have.")
    if not (role.mentionable or theirs.mention_everyone or theirs.manage_guild):
        raise RuleError("You cannot ping that role yourself. Pick one that anyone may mention.")
    if role.mentionable or interaction.app_permissions.mention_everyone:
        return ""
    return _(
        "⚠️ That role will hear nothing until anyone may mention it, or I have **Mention Everyone**."
    )


class Schedules(BaseCog):
    schedule = app_commands.Group(
        name="schedule",
        description=mark("Bingo nights that open by themselves each week"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        bot.scheduler.jobs[TimerKind.SCHEDULE] = Job(self._run)

    @schedule.command(
        description=mark("Play here every week, with the options of this channel's latest game")
    )
    @app_commands.describe(
        day=mark("Which day"), time=mark("Such as 19:30 or 7:30pm"), role=mark("Whom to ping")
    )
    @app_commands.choices(day=[choice(term("day", day), day) for day in DAYS])
    @answered
    async def add(
        self,
        interaction: discord.Interaction,
        day: str,
        time: str,
        role: discord.Role | None = None,
    ) -> None:
        warning = _check_may_ping(interaction, role) if role else ""
        await try_the_place(self._bot, interaction, self.tasks)
        guild_name = interaction.guild.name if interaction.guild else ""
        added = await self.act(
            interaction, weekly.add, guild_name, DAYS.index(day), time, role.id if role else 0
        )
        text = _("Every week: {night}. The lobby opens ten minutes early.", night=_described(added))
        await reply(interaction, lines(text, warning, await self._zone_note(added.guild_id)))

    async def _zone_note(self, guild_id: int) -> str:
        zone = (await self.db.read(server_settings.load, guild_id)).timezone
        return _("-# Times are in `{zone}`. `/settings timezone:` changes that.", zone=zone)

    @schedule.command(name="list", description=mark("See this server's weekly nights"))
    @answered
    async def show(self, interaction: discord.Interaction) -> None:
        found = await self.db.read(schedules.of_guild, interaction.guild_id or 0)
        rows = [f"`{number}.` {_described(each)}" for number, each in enumerate(found, 1)]
        rows = rows or [_("There are no weekly nights. `/schedule add` makes one.")]
        await reply(interaction, lines(*rows, await self._zone_note(interaction.guild_id or 0)))

    async def _labelled(self, interaction: discord.Interaction) -> dict[str, Schedule]:
        found = await self.db.read(schedules.of_guild, interaction.guild_id or 0)
        return {
            shorten(f"{number}. {_when(each)} {emoji_named(each.options.title)}".strip(), 100): each
            for number, each in enumerate(found, 1)
        }

    @schedule.command(description=mark("Stop a weekly night"))
    @app_commands.describe(night=mark("Which one, if there are several"))
    @answered
    async def delete(self, interaction: discord.Interaction, night: str | None = None) -> None:
        labelled = await self._labelled(interaction)
        names, typed = list(labelled), (night or "").strip()
        numbered = [n for n, name in enumerate(names) if name.startswith(f"{typed}. ")]
        fitting = numbered or (matches(typed, names) if typed else range(len(names)))
        if len(fitting) != 1:
            several, none = message("That fits several nights."), message("There is no such night.")
            how = message("Give its number in `/schedule list`, as in `night: 1`.")
            raise RuleError(joined((several if fitting else none, how), " "))
        admin = interaction.permissions.manage_guild
        gone = await self.act(interaction, weekly.delete, labelled[names[fitting[0]]].id, admin)
        time = _when(gone)
        await reply(interaction, _("There will be no more nights on **{time}**.", time=time))
        await self._withdraw_event(gone)

    @delete.autocomplete("night")
    async def _nights(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(typed, await self._labelled(interaction))

    async def _run(self, schedule_id: int) -> None:
        chores = await self.db.write(weekly.advance, schedule_id, self.clock.now())
        if chores and chores.skipped:
            night = chores.schedule
            with speaking(await self.db.read(languages.of_member, night.guild_id, night.user_id)):
                text = _(
                    "I could not open your weekly night in {channel}.",
                    channel=f"<#{night.channel_id}>",
                )
                text += f" {say(chores.skipped)}"
            with suppress(*DISCORD_ERRORS):
                await self._bot.direct.send(
                    night.user_id, Screen(text), f"{night.id:x}{int(night.next_at):x}"
                )
        if chores and chores.needs_event:
            await self._withdraw_event(chores.schedule)
            async with self.publicly(chores.schedule.guild_id):
                event_id = await self._make_event(chores.schedule)
            await self.db.write(weekly.set_event, schedule_id, event_id)

    async def _withdraw_event(self, schedule: Schedule) -> None:
        if schedule.event_id:
            with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
                await self._bot.http.delete_scheduled_event(schedule.guild_id, schedule.event_id)

    async def _make_event(self, schedule: Schedule) -> int:
        """One night at a time, since Discord's own repeats know no time zone. 0 if it may not."""
        guild, start = (
            self._bot.get_guild(schedule.guild_id),
            datetime.fromtimestamp(schedule.next_at, UTC),
        )
        if guild is None:
            return 0
        channel = guild.get_channel_or_thread(schedule.channel_id)
        with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
            event = await guild.create_scheduled_event(
                name=shorten(emoji_named(schedule.options.title), 100) or _("Bingo night"),
                start_time=start,
                end_time=start + _LENGTH,
                entity_type=discord.EntityType.external,
                privacy_level=discord.PrivacyLevel.guild_only,
                location=shorten(f"#{channel.name}", 100) if channel else _("This server"),
            )
            return event.id
        return 0
