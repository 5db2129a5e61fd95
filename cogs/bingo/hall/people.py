"""Co-hosts, kicks and disputes."""

import discord
from discord import app_commands

from bot.rules.bingo.events import Refunded
from bot.rules.errors import RuleError
from bot.rules.text import count
from bot.services.bingo import claims, hosting
from bot.ui.cog import answered, name_of, request_of
from bot.ui.screen import answer, patiently, reply
from bot.ui.text import plain
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.check import check_screen


def _name(member: discord.User) -> str:
    if member.bot:
        raise RuleError("That is a bot. Pick a person.")
    return name_of(member)


class People(HallPart):
    @hall.command(description="Share the host's controls for the night")
    @app_commands.describe(member="With whom")
    @answered
    async def cohost(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.control(interaction, hosting.cohost, member.id, name := _name(member))
        await reply(interaction, f"**{plain(name)}** is a co-host for the night.", private=False)

    @hall.command(description="Unseat someone for the night, and return their buy-in")
    @app_commands.describe(member="Whom")
    @answered
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        change = await self.control(interaction, hosting.kick, member.id, name := _name(member))
        back = "".join(f", with {count(e.chips, 'chip')} returned" for e in change.every(Refunded))
        undo = "-# They cannot join tonight, unless you make them a co-host."
        await reply(interaction, f"**{plain(name)}** is unseated for the night{back}.\n{undo}")

    @hall.command(description="See a player's card against the calls, with their claims")
    @app_commands.describe(member="Whose. Yours unless you say")
    @answered
    async def check(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        checked = await self.db.read(
            claims.check, request_of(interaction), (member or interaction.user).id
        )
        screen = check_screen(self.bot.emoji_pictures, checked)
        await answer(interaction, await patiently(interaction, screen, new=True))
