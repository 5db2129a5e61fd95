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
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services.bingo import printing
from bot.ui.cog import answered
from bot.ui.drawing import off_loop
from bot.ui.requests import request_of
from bot.ui.screen import Screen, defer, update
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
            with self.posting(interaction):
                await self._plan(interaction, cards)  # a refusal does not wait for the press
            await defer(interaction, new=True)
            async with self._press:
                run, screen = await self._print(interaction, cards)
            try:
                await update(interaction, screen)
            except discord.HTTPException as error:
                # After any other failure the PDF may have arrived, and no serial may be held twice.
                if not isinstance(error, discord.DiscordServerError):
                    with suppress(RuleError):
                        await self.control(interaction, printing.take_back, run)
                raise
        finally:
            self._printing.discard(interaction.user.id)

    async def _plan(self, interaction: discord.Interaction, cards: int) -> printing.Run:
        run = await self.db.read(printing.plan, request_of(interaction), cards)
        await off_loop(check_printable, run.round.options)
        return run

    async def _print(
        self, interaction: discord.Interaction, cards: int
    ) -> tuple[printing.Run, Screen]:
        """Make the PDF and only then spend its serials, so that a stop or a failure spends none."""
        while True:
            run = await self._plan(interaction, cards)
            round_ = run.round
            async with self.publicly(round_.guild_id):
                title, free = round_.options.title, free_word()
                title = title if title and drawable(title) else _("Bingo")
            order = Order(round_.seed, round_.options, run.numbers, title, free)
            pdf = await workers.in_thread(order.make)
            screen = await off_loop(printed_screen, round_, run.numbers, pdf)
            with suppress(printing.OutdatedError):
                await self.control(interaction, printing.hand_out, run)
                return run, screen
