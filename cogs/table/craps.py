"""Betting and shooting at a shared craps table."""

import discord

from bot.services.casino.shared import dice
from bot.services.casino.shared.seating import TablePost
from bot.ui import craps as forms
from bot.ui.cog import BaseCog, action
from bot.ui.craps import my_bets_screen
from bot.ui.screen import custom_id, reply, update


class SharedCraps(BaseCog):
    @action("table-hand")
    async def hand(self, interaction: discord.Interaction, table_id: int) -> None:
        await reply(interaction, my_bets_screen(await self.act(interaction, dice.look, table_id)))

    @action("table-roll")
    async def roll(self, interaction: discord.Interaction, table_id: int, turn: int) -> None:
        await self.act(interaction, dice.shoot, table_id, turn)
        await self.services.courier.answer_with(interaction, table_id, TablePost.kind, new=False)

    @action("table-add")
    async def ask_for_bet(self, interaction: discord.Interaction, table_id: int) -> None:
        mine = await self.act(interaction, dice.look, table_id)
        await forms.ask_for_bets(interaction, mine.table, custom_id("table-add-form", table_id))

    @action("table-add-form")
    async def add_bet(self, interaction: discord.Interaction, table_id: int) -> None:
        mine = await self.act(interaction, dice.bet, table_id, *forms.bets_asked_for(interaction))
        await reply(interaction, my_bets_screen(mine))

    @action("table-take")
    async def ask_which(self, interaction: discord.Interaction, table_id: int) -> None:
        mine = await self.act(interaction, dice.look, table_id)
        await forms.ask_which_to_take(
            interaction, mine.table, custom_id("table-take-form", table_id)
        )

    @action("table-take-form")
    async def take_down(self, interaction: discord.Interaction, table_id: int) -> None:
        mine = await self.act(
            interaction, dice.take_down, table_id, forms.bets_to_take(interaction)
        )
        await update(interaction, my_bets_screen(mine))

    @action("table-working")
    async def working(self, interaction: discord.Interaction, table_id: int, on: int) -> None:
        mine = await self.act(interaction, dice.set_working, table_id, bool(on))
        await update(interaction, my_bets_screen(mine))
