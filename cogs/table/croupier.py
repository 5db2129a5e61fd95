"""`/table`, and keeping each table's time and its message."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.rules.message import mark
from bot.services.casino.shared import running
from bot.services.casino.shared.seating import View
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog, answered
from bot.ui.drawing import off_loop
from bot.ui.pacing import Lane, lane
from bot.ui.places import check_can_post
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS, Screen, is_final, reply
from cogs.table.screens import pictures, table_screen
from data.timers import TimerKind

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE = 10008


async def whole_screen(view: View) -> Screen:
    return replace(table_screen(view), uploads=await off_loop(pictures, view))


class Croupier(BaseCog):
    table = app_commands.Group(
        name="table",
        description=mark("A table that the whole channel plays at"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        self._pictured: dict[int, int] = {}  # the turn that each table's picture shows
        bot.scheduler.jobs[TimerKind.TABLE] = Job(self._run, self._recover)

    @table.command(description=mark("Open one wheel for everyone in this channel"))
    @answered
    async def roulette(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, "roulette")

    @table.command(description=mark("Open one craps table for everyone in this channel"))
    @answered
    async def craps(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, "craps")

    async def _open(self, interaction: discord.Interaction, game: str) -> None:
        """Open a table, or move the one that is open to the foot of the channel."""
        check_can_post(self._bot.presence, interaction)
        async with self.opening(interaction):
            view = await self.act(interaction, running.open_table, game)
        table = view.table
        async with self.publicly(table.guild_id):
            message_id = await reply(interaction, await whole_screen(view), private=False)
        message_id = message_id or (await interaction.original_response()).id
        if before := await self.act(interaction, running.moved, view, message_id):
            channel = self._bot.get_partial_messageable(table.channel_id)
            with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
                await channel.get_partial_message(before).delete()

    async def _recover(self, table_id: int) -> None:
        await self.db.write(running.recover, table_id, self.clock.now())

    async def _run(self, table_id: int) -> None:
        view = await self.db.write(running.advance, table_id, self.clock.now())
        if view is None:
            return
        table = view.table
        try:
            async with self.publicly(table.guild_id):
                with lane(Lane.MESSAGE):
                    message_id = await self._draw(view)
        except DISCORD_ERRORS as error:
            log.warning("Table %s could not be shown: %s", table_id, describe(error))
            if is_final(error):
                view = await self.db.write(running.close, table_id, self.clock.now()) or view
        else:
            self._pictured[table_id] = table.state.turn
            await self.db.write(
                running.shown, table_id, table.edition, message_id, table.message_id
            )
        if view.closed:
            self._pictured.pop(table_id, None)

    async def _draw(self, view: View) -> int:
        table = view.table
        channel = self._bot.get_partial_messageable(table.channel_id)
        if table.message_id:
            if self._pictured.get(table.id) == table.state.turn and not view.closed:
                changes = table_screen(view).to_edit()
                del changes["attachments"]
            else:
                changes = (await whole_screen(view)).to_edit()
            try:
                return (await channel.get_partial_message(table.message_id).edit(**changes)).id
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
        if view.closed:
            return 0
        nonce = f"t{table.message_id or table.id}"
        return (await channel.send(**(await whole_screen(view)).to_send(), nonce=nonce)).id
