"""`/balance` and `/daily`. Programs read the balance as the first number in each reply."""

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.rules.text import count
from bot.services import wallet
from bot.ui.cog import BaseCog, answered, request_of
from bot.ui.screen import reply


class Wallet(BaseCog):
    @app_commands.command(description="See your play chips on this server")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def balance(self, interaction: discord.Interaction) -> None:
        chips = await self.db.read(wallet.balance, request_of(interaction))
        await reply(
            interaction,
            f"You have **{count(chips, 'chip')}**.\n"
            "-# Chips are play money. `/daily` gives you more each day.",
        )

    @app_commands.command(description="Collect today's free chips")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def daily(self, interaction: discord.Interaction) -> None:
        daily = await self.act(interaction, wallet.collect_daily)
        await reply(
            interaction,
            f"You now have **{count(daily.balance, 'chip')}**, with today's "
            f"{wallet.DAILY_CHIPS}. The next are ready <t:{daily.next_at}:R>.",
        )


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Wallet(bot))
