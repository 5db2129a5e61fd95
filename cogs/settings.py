"""`/settings`: one private panel for a server's admins."""

from typing import Any

import discord
from discord import ButtonStyle, ChannelType, app_commands

from bot.catalog import games
from bot.client import BingoBot
from bot.reading.stakes import parse_stake
from bot.reading.times import parse_zone, zone_names
from bot.rules.casino.stakes import MAX_STAKE
from bot.rules.errors import RuleError
from bot.rules.text import quote
from bot.services import records, server_settings
from bot.services.bingo import weekly
from bot.services.scheduler import Job
from bot.services.server_settings import ServerSettings
from bot.ui.cog import BaseCog, action, answered
from bot.ui.screen import (
    Control,
    Screen,
    answers,
    ask,
    button,
    chosen,
    field,
    patiently,
    reply,
    suggest,
    update,
)
from data.timers import TimerKind

_MOST = 25
_PLACES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_NEW_SEASON = (
    "A new season clears this server's leaderboards and everyone's `/stats`, for good. "
    "Chips stay as they are."
)


def _guild_of_admin(interaction: discord.Interaction) -> int:
    # A server can open a command to anyone, and a panel can outlast its owner's role.
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise RuleError("Changing the settings takes the **Manage Server** permission.")
    return interaction.guild_id


def _panel(rules: ServerSettings, note: str = "") -> Screen:
    on = [game for game in games() if game not in rules.games_off]
    text = (
        f"## Settings\n"
        f"**Who may host**: {', '.join(f'<@&{r}>' for r in rules.host_roles) or 'anyone'}\n"
        f"**Channels**: {', '.join(f'<#{c}>' for c in rules.channels) or 'all'}\n"
        f"**Games**: {', '.join(on) or 'none'}\n"
        f"**Default pace**: {rules.pace} s\n"
        f"**Stake limit**: {rules.stake_limit:,}\n"
        f"**Time zone**: `{rules.timezone}` (`/settings timezone:`)\n"
        f"**Chips**: {'on' if rules.chips else 'off'}\n"
        f"**Gifts between players**: {'on' if rules.gifts else 'off'}\n{note}"
    )
    controls: list[Control] = [
        discord.ui.RoleSelect(
            custom_id="settings-hosts",
            placeholder="Who may host: anyone",
            min_values=0,
            required=False,
            max_values=_MOST,
            default_values=[discord.Object(role) for role in rules.host_roles],
        ),
        discord.ui.ChannelSelect(
            custom_id="settings-channels",
            placeholder="Channels: all",
            channel_types=_PLACES,
            min_values=0,
            required=False,
            max_values=_MOST,
            default_values=[discord.Object(channel) for channel in rules.channels],
        ),
        discord.ui.Select(
            custom_id="settings-games",
            placeholder="Games: none",
            min_values=0,
            required=False,
            max_values=len(games()),
            options=[discord.SelectOption(label=game, default=game in on) for game in games()],
        ),
        button("Pace and limit", "settings-numbers"),
        button(
            f"Turn chips {'off' if rules.chips else 'on'}", "settings-chips", int(not rules.chips)
        ),
        button(
            f"Turn gifts {'off' if rules.gifts else 'on'}", "settings-gifts", int(not rules.gifts)
        ),
        button("New season", "settings-season", style=ButtonStyle.danger),
    ]
    return Screen(text, controls)


class Settings(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        bot.scheduler.jobs[TimerKind.SEASON] = Job(self._clear_season)

    async def _clear_season(self, guild_id: int) -> None:
        await self.db.in_batches(records.clear_some, guild_id)

    @app_commands.command(description="Set who may host, where, and with what limits")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(timezone="For timed starts, weekly nights, /daily and leaderboards")
    @answered
    async def settings(self, interaction: discord.Interaction, timezone: str | None = None) -> None:
        rules = await self._rules(interaction)
        if timezone is not None:
            guild_id = _guild_of_admin(interaction)
            rules = await self.db.write(
                weekly.rezone, guild_id, parse_zone(timezone), self.clock.now()
            )
        await reply(interaction, _panel(rules, "-# Saved." if timezone else ""))

    @settings.autocomplete("timezone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return suggest(typed.replace(" ", "_"), zone_names(), read=parse_zone)

    async def _rules(self, interaction: discord.Interaction) -> ServerSettings:
        return await self.db.read(server_settings.load, _guild_of_admin(interaction))

    async def _change(self, interaction: discord.Interaction, **changes: Any) -> None:
        rules = await self.db.write(server_settings.change, _guild_of_admin(interaction), **changes)
        await update(interaction, _panel(rules, "-# Saved. Games under way finish as they began."))

    @action("settings-hosts")
    async def hosts(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, host_roles=list(map(int, chosen(interaction))))

    @action("settings-channels")
    async def channels(self, interaction: discord.Interaction) -> None:
        await self._change(interaction, channels=list(map(int, chosen(interaction))))

    @action("settings-games")
    async def games_on(self, interaction: discord.Interaction) -> None:
        await self._change(
            interaction, games_off=[g for g in games() if g not in chosen(interaction)]
        )

    @action("settings-chips")
    async def chips(self, interaction: discord.Interaction, on: int) -> None:
        await self._change(interaction, chips=bool(on))

    @action("settings-gifts")
    async def gifts(self, interaction: discord.Interaction, on: int) -> None:
        await self._change(interaction, gifts=bool(on))

    @action("settings-numbers")
    async def ask_for_numbers(self, interaction: discord.Interaction) -> None:
        rules = await self._rules(interaction)
        pace = field("pace", "Seconds between calls, 3 to 120", default=str(rules.pace))
        limit = field("limit", "Stake limit, up to 1,000,000", default=f"{rules.stake_limit:,}")
        await ask(interaction, "Pace and limit", "settings-numbers-form", pace, limit)

    @action("settings-numbers-form")
    async def numbers(self, interaction: discord.Interaction) -> None:
        typed = answers(interaction)
        pace = typed["pace"].lower().strip().removesuffix("econds").removesuffix("s").strip()
        if not pace.isdecimal() or len(pace) > 9:
            raise RuleError(f"{quote(typed['pace'])} is not a whole number of seconds. Try `8`.")
        limit = parse_stake(typed["limit"])
        if limit.share is not None:
            raise RuleError("The stake limit is a number of chips, such as `5,000` or `max`.")
        await self._change(interaction, pace=int(pace), stake_limit=limit.chips or MAX_STAKE)

    @action("settings-season")
    async def ask_about_season(self, interaction: discord.Interaction) -> None:
        _guild_of_admin(interaction)
        yes = button(
            "Yes, start a new season", "settings-season-confirmed", style=ButtonStyle.danger
        )
        await update(interaction, Screen(_NEW_SEASON, [yes, button("Cancel", "settings")]))

    @action("settings")
    async def back(self, interaction: discord.Interaction, note: str = "") -> None:
        await update(interaction, _panel(await self._rules(interaction), note))

    @action("settings-season-confirmed")
    async def new_season(self, interaction: discord.Interaction) -> None:
        guild_id = _guild_of_admin(interaction)
        await self.db.write(records.begin_season, guild_id, self.clock.now())
        await patiently(interaction, self._clear_season(guild_id), new=False)
        await self.back(interaction, "-# A new season has begun.")


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Settings(bot))
