"""Co-hosts and kicks."""

import discord
from discord import app_commands

from bot.language import _, ngettext
from bot.rules.bingo.events import Refunded
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services.bingo import hosting
from bot.ui.cog import action, answered
from bot.ui.screen import Screen, button, reply, update
from bot.ui.text import name_of, plain
from cogs.bingo.hall.group import HallPart, hall


def _name(member: discord.User | discord.Member) -> str:
    if member.bot:
        raise RuleError("That is a bot. Pick a person.")
    return name_of(member)


class People(HallPart):
    @hall.command(description=mark("Share the host's controls for the night"))
    @app_commands.describe(member=mark("With whom"))
    @answered
    async def cohost(self, interaction: discord.Interaction, member: discord.User) -> None:
        change = await self.control(interaction, hosting.cohost, member.id, name := _name(member))
        async with self.audience(interaction, any_channel=True) as private:
            text = _("**{name}** is a co-host for the night.", name=plain(name))
            remove = button(_("Remove co-host"), "remove-cohost", change.round.id, member.id)
            await reply(interaction, Screen(text, [remove]), private=private)

    @action("remove-cohost")
    async def remove_cohost(
        self, interaction: discord.Interaction, round_id: int, user_id: int
    ) -> None:
        await self.control(interaction, hosting.remove_cohost, round_id, user_id)
        async with self.audience(interaction):
            await update(interaction, _("{who} is no longer a co-host.", who=f"<@{user_id}>"))

    @hall.command(description=mark("Unseat someone for the night, and return their buy-in"))
    @app_commands.describe(member=mark("Whom"))
    @answered
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.unseat(interaction, member)

    async def unseat(
        self, interaction: discord.Interaction, member: discord.User | discord.Member
    ) -> None:
        name = _name(member)
        change = await self.control(interaction, hosting.kick, member.id)
        text = _("**{name}** is unseated for the night.", name=plain(name))
        if back := change.first(Refunded):
            text = ngettext(
                "**{name}** is unseated for the night, with {n} chip returned.",
                "**{name}** is unseated for the night, with {n} chips returned.",
                back.chips,
                name=plain(name),
            )
        undo = button(_("Let them back"), "undo-kick", change.round.id, member.id)
        await reply(interaction, Screen(text, [undo]))

    @action("undo-kick")
    async def undo_kick(
        self, interaction: discord.Interaction, round_id: int, user_id: int
    ) -> None:
        await self.control(interaction, hosting.let_back, round_id, user_id)
        await update(interaction, _("{who} may join again.", who=f"<@{user_id}>"))
