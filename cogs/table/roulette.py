"""Betting at a shared wheel."""

import discord

from bot.language import _, ngettext
from bot.services.casino.shared import wheel
from bot.ui.cog import BaseCog, action
from bot.ui.roulette import my_bets_text
from bot.ui.screen import chosen, reply
from cogs.table.screens import COMMON_BETS


class SharedRoulette(BaseCog):
    @action("table-bet")
    async def bet(self, interaction: discord.Interaction, table_id: int, which: int) -> None:
        bets = [COMMON_BETS[which]]
        mine = await self.act(interaction, wheel.bet, table_id, bets, None, by_button=True)
        await reply(interaction, my_bets_text(mine))

    @action("table-mine")
    async def mine(self, interaction: discord.Interaction, table_id: int) -> None:
        await reply(interaction, my_bets_text(await self.act(interaction, wheel.look, table_id)))

    @action("table-chip")
    async def chip(self, interaction: discord.Interaction, table_id: int) -> None:
        size = int(chosen(interaction)[0])
        allowed = await self.act(interaction, wheel.set_chip, table_id, size)
        text = (
            ngettext("Your buttons now bet {n} chip.", "Your buttons now bet {n} chips.", allowed)
            if allowed
            else _("Your buttons now bet for fun.")
        )
        if allowed < size:
            text += " " + (
                _("That is this server's limit.") if allowed else _("Chips are off here.")
            )
        await reply(interaction, text)
