"""Print cards for people who are in the room and not on Discord."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot import workers
from bot.client import BingoBot
from bot.language import _
from bot.render.frame import free_word
from bot.render.paper_order import Order, check_printable
from bot.render.pieces import drawable
from bot.rules.bingo import paper
from bot.rules.bingo.events import Printed
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services.bingo import finding, printing
from bot.ui.cog import answered, request_of
from bot.ui.drawing import off_loop
from bot.ui.screen import update
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.letters import Letters
from cogs.bingo.screens.paper import printed_screen


class Paper(HallPart):
    def __init__(self, bot: BingoBot, letters: Letters) -> None:
        super().__init__(bot, letters)
        self._press = asyncio.Lock()
        self._printing: set[int] = set()

    @hall.command(name="print", description=mark("Get a PDF of paper cards for this game"))
    @app_commands.describe(cards=mark("How many, 1 to 200. 12 unless you say"))
    @answered
    async def print_cards(
        self,
        interaction: discord.Interaction,
        cards: app_commands.Range[int, 1, paper.MOST_AT_ONCE] = 12,
    ) -> None:
        if interaction.user.id in self._printing:
            raise RuleError("I am still making your last cards. They will be here in a moment.")
        self._printing.add(interaction.user.id)
        try:
            with suppress(finding.NoGameError):  # printing gives its own answer to that
                game = await self.db.read(finding.here, request_of(interaction).channel_id)
                await off_loop(check_printable, game.options)
            with self.posting(interaction):
                change = await self.control(interaction, printing.print_cards, cards)
            await interaction.response.defer(ephemeral=True, thinking=True)
            round_, (run,) = change.round, change.every(Printed)
            async with self.publicly(round_.guild_id):
                title, free = round_.options.title, free_word()
                title = title if title and drawable(title) else _("Bingo")
            order = Order(round_.seed, round_.options, run.numbers, title, free)
            async with self._press:
                pdf = await workers.in_thread(order.make)
            await update(interaction, await off_loop(printed_screen, round_, run, pdf))
        finally:
            self._printing.discard(interaction.user.id)
