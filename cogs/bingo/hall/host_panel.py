"""The Host button, which does what the host's commands do with no typing."""

from typing import Any

import discord

from bot.language import _, speaking
from bot.rules.bingo.round import Round
from bot.services import server_settings
from bot.services.bingo import hosting
from bot.ui.cog import action
from bot.ui.places import check_can_post
from bot.ui.requests import request_of
from bot.ui.screen import chosen, reply, update
from cogs.bingo.hall.checking import Checking
from cogs.bingo.hall.people import People
from cogs.bingo.screens.host_panel import end_screen, host_screen, whom_screen


def _picked(interaction: discord.Interaction) -> discord.User | discord.Member:
    """Return the person who was picked. discord.py does this only for a view that it keeps."""
    data: Any = interaction.data
    option: Any = {"name": "who", "type": discord.AppCommandOptionType.user.value}
    option["value"] = chosen(interaction)[0]
    person: discord.User | discord.Member = discord.app_commands.Namespace(
        interaction, data["resolved"], [option]
    ).who
    return person


class HostPanel(People, Checking):
    async def _hosted(self, interaction: discord.Interaction, round_id: int) -> Round:
        request = request_of(interaction)
        return await self.db.read(hosting.controlled, request, round_id)

    @action("host")
    async def host_panel(self, interaction: discord.Interaction, round_id: int) -> None:
        await reply(interaction, host_screen(await self._hosted(interaction, round_id)))

    @action("host-back")
    async def host_back(self, interaction: discord.Interaction, round_id: int) -> None:
        await update(interaction, host_screen(await self._hosted(interaction, round_id)))

    @action("host-start")
    async def host_start(self, interaction: discord.Interaction, round_id: int) -> None:
        check_can_post(self.bot.presence, interaction)
        await self._hosted(interaction, round_id)
        change = await self.control(interaction, hosting.start, round_id)
        await update(interaction, host_screen(change.round, _("Eyes down!")))

    @action("host-pause")
    async def host_pause(self, interaction: discord.Interaction, round_id: int) -> None:
        change = await self.control(interaction, hosting.pause, round_id)
        await update(interaction, host_screen(change.round))

    @action("host-resume")
    async def host_resume(self, interaction: discord.Interaction, round_id: int) -> None:
        change = await self.control(interaction, hosting.resume, round_id)
        await update(interaction, host_screen(change.round))
        # The panel is private, but the channel was told of the pause and must hear of its end.
        settings = await self.db.read(server_settings.load, change.round.guild_id)
        with speaking(settings.language):
            await reply(interaction, _("▶️ Resumed. Eyes down!"), private=False)

    @action("host-next")
    async def host_next(self, interaction: discord.Interaction, round_id: int) -> None:
        change = await self.control(interaction, hosting.call, None, round_id)
        await update(interaction, host_screen(change.round, _("Called.")))

    @action("host-pace")
    async def host_pace(self, interaction: discord.Interaction, round_id: int) -> None:
        seconds = int(chosen(interaction)[0])
        change = await self.control(interaction, hosting.set_pace, seconds, round_id)
        note = _("A call now comes every {seconds} seconds.", seconds=seconds)
        await update(interaction, host_screen(change.round, note))

    @action("host-pick")
    async def host_pick(
        self, interaction: discord.Interaction, round_id: int, purpose: str
    ) -> None:
        await update(interaction, whom_screen(await self._hosted(interaction, round_id), purpose))

    @action("host-check")
    async def host_check(self, interaction: discord.Interaction, round_id: int) -> None:
        await self._hosted(interaction, round_id)
        await self.check_member(interaction, _picked(interaction).id)

    @action("host-kick")
    async def host_kick(self, interaction: discord.Interaction, round_id: int) -> None:
        await self._hosted(interaction, round_id)
        await self.unseat(interaction, _picked(interaction))

    @action("host-end")
    async def host_end(self, interaction: discord.Interaction, round_id: int) -> None:
        await update(interaction, end_screen(await self._hosted(interaction, round_id)))
