"""Betting at a shared wheel."""

import discord

from bot.client import BingoBot
from bot.language import _, ngettext
from bot.rules.casino.roulette import BY_NAME
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.services.casino.shared import running, wheel
from bot.ui.chips import balance_line, staked
from bot.ui.cog import BaseCog, action
from bot.ui.screen import chosen, reply
from bot.ui.text import from_now, lines, signed, some_of
from cogs.table.screens import COMMON_BETS


def _hand(hand: wheel.Hand) -> str:
    table, state = hand.table, hand.seat.state
    bets = [staked(BY_NAME[name].title, n) for name, n in state.get("bets", {}).items()]
    last = state.get("last", {})
    return lines(
        _(
            "You have {bets}. The wheel spins {when}.",
            bets=some_of(bets, 1500),
            when=from_now(table.due_at),
        )
        if bets
        else _("You have no bet on this table. Press a button, or type `/roulette bet: red`."),
        _("Your last spin: **{net}**", net=signed(last["net"])) if last.get("net") else "",
        "" if hand.balance is None else balance_line(hand.balance),
    )


class SharedRoulette(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self.router.tables[wheel.GAME] = self._typed

    async def _typed(
        self, interaction: discord.Interaction, bet: str | None, stake: str | None
    ) -> bool:
        table_id = await self.db.read(running.open_here, interaction.channel_id or 0, wheel.GAME)
        if table_id is None:
            return False
        if bet is not None:
            await reply(
                interaction, _hand(await self.act(interaction, wheel.bet, table_id, bet, stake))
            )
        elif stake is None:
            await self.mine(interaction, table_id)
        else:
            hint = message("Try `/roulette bet: red stake: 50`.")
            raise RuleError("A stake needs something to ride on. {hint}", hint=hint)
        return True

    @action("table-bet")
    async def bet(self, interaction: discord.Interaction, table_id: int, which: int) -> None:
        hand = await self.act(
            interaction, wheel.bet, table_id, COMMON_BETS[which], None, by_button=True
        )
        await reply(interaction, _hand(hand))

    @action("table-mine")
    async def mine(self, interaction: discord.Interaction, table_id: int) -> None:
        await reply(interaction, _hand(await self.act(interaction, wheel.look, table_id)))

    @action("table-chip")
    async def chip(self, interaction: discord.Interaction, table_id: int) -> None:
        size = int(chosen(interaction)[0])
        await self.act(interaction, wheel.set_chip, table_id, size)
        await reply(
            interaction,
            ngettext("Your buttons now bet {n} chip.", "Your buttons now bet {n} chips.", size)
            if size
            else _("Your buttons now bet for fun."),
        )
