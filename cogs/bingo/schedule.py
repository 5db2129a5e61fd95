"""`/schedule` manages the nights that come round every week or month."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import BingoBot
from bot.language import _, say
from bot.reading.names import matches
from bot.rules.calendar import DAYS, LAST
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark, message, term
from bot.rules.text import emoji_named, shorten
from bot.services import server_settings
from bot.services.bingo import weekly
from bot.ui.cog import BaseCog, action, answered
from bot.ui.pacing import Lane, lane
from bot.ui.places import try_the_place
from bot.ui.screen import (
    DISCORD_ERRORS,
    Screen,
    answer,
    button,
    deferred,
    is_final,
    reply,
    suggest,
    update,
)
from bot.ui.syncing import choice
from bot.ui.text import from_now, lines, phrase, plain
from bot.ui.times import suggest_times
from cogs.bingo import audience
from cogs.bingo.screens.plan import programme
from cogs.bingo.screens.weekly import repeated
from data import schedules
from data.schedules import Schedule

_MESSAGE_LENGTH = 2000
# Each choice of `every`, with its name and its week of the month.
_EVERY = {
    "week": (term("every", "week"), 0),
    "month": (term("every", "month"), None),
    "first": (term("every", "month, on the first such day"), 1),
    "second": (term("every", "month, on the second such day"), 2),
    "third": (term("every", "month, on the third such day"), 3),
    "fourth": (term("every", "month, on the fourth such day"), 4),
    "last": (term("every", "month, on the last such day"), LAST),
}


def _when(schedule: Schedule) -> str:
    return say(weekly.when(schedule))


def _described(schedule: Schedule) -> str:
    title, role = schedule.options.title, schedule.role_id
    parts = (
        title and phrase(title, 40),
        _("**{time}** in {channel}", time=_when(schedule), channel=f"<#{schedule.channel_id}>"),
        _("pinging {role}", role=f"<@&{role}>") if role else "",
    )
    return ", ".join(filter(None, parts)) + ". " + _("Next {when}", when=from_now(schedule.next_at))


def _row(number: int, schedule: Schedule) -> str:
    host = _("Host: {host}", host=f"{plain(schedule.host_name)} (<@{schedule.user_id}>)")
    return f"`{number}.` {_described(schedule)} · {host}"


def _pages(rows: list[str]) -> list[str]:
    """Join the rows into as few messages as will hold them."""
    pages = [""]
    for row in rows:
        if len(lines(pages[-1], row)) > _MESSAGE_LENGTH:
            pages.append("")
        pages[-1] = lines(pages[-1], row)
    return pages


async def _as_seen(interaction: discord.Interaction, night: Schedule) -> Schedule | None:
    """Return as much of the night as the asker may see."""
    member = interaction.user
    if night.channel_id == interaction.channel_id:
        return night
    if not isinstance(member, discord.Member):
        return None
    try:
        with lane(Lane.MESSAGE):
            channel = await audience.find_channel(member.guild, night.channel_id)
            return night if await audience.can_view(member, channel) else None
    except DISCORD_ERRORS as error:
        if not is_final(error):  # leaving it out would renumber the rest
            raise RuleError(
                "Discord did not say which channels you can view. Try again in a moment."
            ) from error
    # Its channel is gone or closed to the bot. It may have been private, yet someone has to be
    # able to delete the night.
    if night.user_id == member.id or interaction.permissions.manage_guild:
        return replace(night, options=replace(night.options, title=""))
    return None


def _label(number: int, night: Schedule) -> str:
    when = _when(night).replace("`", "")  # a suggestion has no formatting
    return shorten(f"{number}. {when} {emoji_named(night.options.title)}".strip(), 100)


def _labelled(nights: list[Schedule]) -> dict[str, Schedule]:
    return {_label(number, each): each for number, each in enumerate(nights, 1)}


def _event_note(interaction: discord.Interaction) -> str:
    host, channel = interaction.user, interaction.channel
    assert isinstance(host, discord.Member)
    assert isinstance(channel, audience.Channel)
    why_not = audience.why_no_event(host, host.guild.get_channel(channel.id) or channel)
    return say(why_not) if why_not else _("Each night will be among the server's events.")


def _check_may_ping(interaction: discord.Interaction, role: discord.Role) -> None:
    if role.is_default():
        raise RuleError("I do not ping everyone. Pick a role that people have chosen to have.")
    if not audience.may_ping(interaction.permissions, role):
        raise RuleError("You cannot ping that role yourself. Pick one that anyone may mention.")


def _ping_note(interaction: discord.Interaction, role_id: int) -> str:
    """Return a warning, if the bot's own ping would be silent."""
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    if role is None or role.mentionable or interaction.app_permissions.mention_everyone:
        return ""
    return _(
        "⚠️ That role will hear nothing until anyone may mention it, or I have **Mention Everyone**."
    )


class Schedules(BaseCog):
    schedule = app_commands.Group(
        name="schedule",
        description=mark("Bingo nights that open by themselves each week or month"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot

    @schedule.command(
        description=mark(
            "Play here every week or month, with the options of this channel's latest game"
        )
    )
    @app_commands.describe(
        day=mark("Which day"),
        time=mark("Such as 19:30 or 7:30pm"),
        role=mark("Whom to ping"),
        every=mark(
            "How often. A month repeats the first night's weekday, such as the second Friday"
        ),
    )
    @app_commands.choices(
        day=[choice(term("day", day), day) for day in DAYS],
        every=[choice(name, value) for value, (name, _nth) in _EVERY.items()],
    )
    @app_commands.autocomplete(time=suggest_times)
    @answered
    async def add(
        self,
        interaction: discord.Interaction,
        day: str,
        time: str,
        role: discord.Role | None = None,
        every: str = "week",
    ) -> None:
        if role:
            _check_may_ping(interaction, role)
        await try_the_place(self._bot, interaction, self.tasks)
        guild_name = interaction.guild.name if interaction.guild else ""
        added = await self.act(
            interaction,
            weekly.add,
            guild_name,
            DAYS.index(day),
            time,
            role.id if role else 0,
            _EVERY[every][1],
        )
        await reply(interaction, await self._added(interaction, added))

    @action("drop_prize")
    async def drop_prize(self, interaction: discord.Interaction, schedule_id: int) -> None:
        night = await self.act(interaction, weekly.drop_prize, schedule_id)
        await update(interaction, await self._added(interaction, night))

    async def _added(self, interaction: discord.Interaction, night: Schedule) -> Screen:
        described = _described(night)
        text = lines(
            _("Every month: {night}. The lobby opens ten minutes early.", night=described)
            if night.nth
            else _("Every week: {night}. The lobby opens ten minutes early.", night=described),
            repeated(night),
            _event_note(interaction),
            _ping_note(interaction, night.role_id),
            await self._zone_note(night.guild_id),
        )
        drop = button(_("Drop the prize"), "drop_prize", night.id)
        prized = any(any(each.prizes) for each in night.options.programme)
        rounds = programme(night.options, current=False)
        if len(lines(text, rounds)) <= _MESSAGE_LENGTH:
            text, rounds = lines(text, rounds), ""
        return Screen(text, [drop] if prized else [], appendix=rounds)

    async def _zone_note(self, guild_id: int) -> str:
        zone = (await self.db.read(server_settings.load, guild_id)).timezone
        if zone is None:
            return _("-# This server has no time zone yet. `/settings timezone:` sets it.")
        return _(
            "-# Times with no zone are in `{zone}`. `/settings timezone:` changes that.", zone=zone
        )

    @schedule.command(name="list", description=mark("See this server's scheduled nights"))
    @answered
    async def show(self, interaction: discord.Interaction) -> None:
        found = await deferred(interaction, self._visible(interaction), new=True)
        rows = [_row(number, each) for number, each in enumerate(found, 1)]
        rows = rows or [_("There are no scheduled nights. `/schedule add` makes one.")]
        first, *more = _pages([*rows, await self._zone_note(interaction.guild_id or 0)])
        await answer(interaction, first)
        for page in more:
            await reply(interaction, page)

    async def _visible(self, interaction: discord.Interaction) -> list[Schedule]:
        found = await self.db.read(schedules.of_guild, interaction.guild_id or 0)
        seen = await asyncio.gather(*(_as_seen(interaction, night) for night in found))
        return [night for night in seen if night]

    @schedule.command(description=mark("Stop a scheduled night"))
    @app_commands.describe(night=mark("Which one, if there are several"))
    @answered
    async def delete(self, interaction: discord.Interaction, night: str | None = None) -> None:
        labelled = _labelled(await deferred(interaction, self._visible(interaction), new=True))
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
        await answer(interaction, _("There will be no more nights on **{time}**.", time=time))

    @delete.autocomplete("night")
    async def _nights(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            return suggest(typed, _labelled(await self._visible(interaction)))
        except RuleError:
            return []
