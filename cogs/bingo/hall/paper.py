"""Cards on paper, for people who are in the room and not on Discord."""

import asyncio

import discord
from discord import app_commands

from bot import workers
from bot.client import BingoBot
from bot.language import _
from bot.render.frame import free_word
from bot.render.paper_order import Order
from bot.rules.bingo import paper
from bot.rules.bingo.events import Printed
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services.bingo import printing
from bot.ui.cog import action, answered, request_of
from bot.ui.drawing import off_loop
from bot.ui.screen import answer, answers, ask, custom_id, field, patiently, reply, update
from cogs.bingo.apologies import Apologies
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.paper import paper_screen, printed_screen


class Paper(HallPart):
    def __init__(self, bot: BingoBot, apologies: Apologies) -> None:
        super().__init__(bot, apologies)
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
                change = await self.control(interaction, printing.print_cards, cards)
            await interaction.response.defer(ephemeral=True, thinking=True)
            round_, (run,) = change.round, change.every(Printed)
            async with self.publicly(round_.guild_id):
                title, free = round_.options.title or _("Bingo"), free_word()
            order = Order(round_.seed, round_.options, range(run.first, run.last + 1), title, free)
            async with self._press:
                pdf = await workers.in_thread(order.make)
            await update(interaction, await off_loop(printed_screen, round_, run, pdf))
        finally:
            self._printing.discard(interaction.user.id)

    async def check_paper(
        self, interaction: discord.Interaction, serial: str, name: str | None
    ) -> None:
        request = request_of(interaction)
        round_, number = await self.as_host(
            interaction, lambda: self.db.read(printing.find, request, serial)
        )
        if name is not None and round_.paper_claim(request.now, number):
            round_ = (
                await self.control(interaction, printing.enter, round_.id, number, name)
            ).round
        screen = paper_screen(self.bot.emoji_pictures, round_, number, request.now)
        await answer(interaction, await patiently(interaction, screen, new=True))

    @action("paper-win")
    async def ask_for_name(
        self, interaction: discord.Interaction, round_id: int, number: int
    ) -> None:
        name = field("name", _("The winner's name"), max_length=printing.LONGEST_NAME)
        await ask(
            interaction, _("Enter the win"), custom_id("paper-win-form", round_id, number), name
        )

    @action("paper-win-form")
    async def enter(self, interaction: discord.Interaction, round_id: int, number: int) -> None:
        await self.control(
            interaction, printing.enter, round_id, number, answers(interaction)["name"]
        )
        await reply(interaction, _("The win is entered."))
