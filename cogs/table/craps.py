"""Betting and shooting at a shared craps table."""

import discord

from bot.client import BingoBot
from bot.language import _
from bot.services.casino import craps
from bot.services.casino.craps import GAME, Session
from bot.services.casino.shared import dice, running
from bot.ui import craps as forms
from bot.ui.chips import balance_line
from bot.ui.cog import BaseCog, action
from bot.ui.screen import Screen, button, custom_id, reply, update
from bot.ui.text import lines
from cogs.table.croupier import whole_screen


def _hand(session: Session, table_id: int) -> Screen:
    text = lines(
        _("-# Your latest result") if session.settled else "",
        forms.bets_text(session) or _("You have no bet on this table."),
        "" if session.balance is None else balance_line(session.balance),
    )
    controls = [button(_("Add bet"), "table-add", table_id)]
    if session.table.removable:
        controls.append(button(_("Take down"), "table-take", table_id))
    return Screen(text, controls + forms.working_controls(session.table, "table-working", table_id))


class SharedCraps(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self.router.tables[GAME] = self._typed

    async def _typed(
        self, interaction: discord.Interaction, bet: str | None, stake: str | None
    ) -> bool:
        table_id = await self.db.read(running.open_here, interaction.channel_id or 0, GAME)
        if table_id is None:
            return False
        if bet is None and stake is None:
            if (await self.act(interaction, craps.look)).table.at_stake:
                return False  # their own game has chips on it, and this is the way back
            await self.hand(interaction, table_id)
        else:
            await self._bet(interaction, table_id, bet, stake)
        return True

    async def _bet(
        self, interaction: discord.Interaction, table_id: int, bet: str | None, stake: str | None
    ) -> None:
        await reply(
            interaction,
            _hand(await self.act(interaction, dice.bet, table_id, bet, stake), table_id),
        )

    @action("table-hand")
    async def hand(self, interaction: discord.Interaction, table_id: int) -> None:
        await reply(interaction, _hand(await self.act(interaction, dice.look, table_id), table_id))

    @action("table-roll")
    async def roll(self, interaction: discord.Interaction, table_id: int, turn: int) -> None:
        async with self.publicly(interaction.guild_id):
            view = await self.act(interaction, dice.shoot, table_id, turn)
            await update(interaction, await whole_screen(view))

    @action("table-add")
    async def ask_for_bet(self, interaction: discord.Interaction, table_id: int) -> None:
        session = await self.act(interaction, dice.look, table_id)
        await forms.ask_for_bets(interaction, session.table, custom_id("table-add-form", table_id))

    @action("table-add-form")
    async def add_bet(self, interaction: discord.Interaction, table_id: int) -> None:
        await self._bet(interaction, table_id, *forms.bets_asked_for(interaction))

    @action("table-take")
    async def ask_which(self, interaction: discord.Interaction, table_id: int) -> None:
        session = await self.act(interaction, dice.look, table_id)
        await forms.ask_which_to_take(
            interaction, session.table, custom_id("table-take-form", table_id)
        )

    @action("table-take-form")
    async def take_down(self, interaction: discord.Interaction, table_id: int) -> None:
        session = await self.act(
            interaction, dice.take_down, table_id, forms.bets_to_take(interaction)
        )
        await update(interaction, _hand(session, table_id))

    @action("table-working")
    async def working(self, interaction: discord.Interaction, table_id: int, on: int) -> None:
        await update(
            interaction,
            _hand(await self.act(interaction, dice.set_working, table_id, bool(on)), table_id),
        )
