"""Co-hosts and kicks."""

import discord
from discord import app_commands

from bot.language import _, ngettext
from bot.rules.bingo.events import Refunded
from bot.rules.errors import RuleError
from bot.rules.message import mark, message
from bot.services.bingo import hosting
from bot.ui.cog import answered
from bot.ui.screen import reply
from bot.ui.text import name_of, plain
from cogs.bingo.hall.group import HallPart, hall


def _name(member: discord.User) -> str:
    if member.bot:
        raise RuleError("That is a bot. Pick a person.")
    return name_of(member)


class People(HallPart):
    @hall.command(description=mark("Share the host's controls for the night"))
    @app_commands.describe(member=mark("With whom"))
    @answered
    async def cohost(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.control(interaction, hosting.cohost, member.id, name := _name(member))
        await self.announce(
            interaction, message("**{name}** is a co-host for the night.", name=plain(name))
        )

    @hall.command(description=mark("Unseat someone for the night, and return their buy-in"))
    @app_commands.describe(member=mark("Whom"))
    @answered
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        change = await self.control(interaction, hosting.kick, member.id, name := _name(member))
        text = _("**{name}** is unseated for the night.", name=plain(name))
        if back := change.first(Refunded):
            text = ngettext(
                "**{name}** is unseated for the night, with {n} chip returned.",
                "**{name}** is unseated for the night, with {n} chips returned.",
                back.chips,
                name=plain(name),
            )
        undo = _("-# They cannot join tonight, unless you make them a co-host.")
        await reply(interaction, f"{text}\n{undo}")
