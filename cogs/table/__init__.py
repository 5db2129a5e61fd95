"""Roulette and craps for a whole channel."""

from bot.client import BingoBot
from cogs.table.craps import SharedCraps
from cogs.table.croupier import Croupier
from cogs.table.roulette import SharedRoulette


async def setup(bot: BingoBot) -> None:
    for cog in (Croupier, SharedRoulette, SharedCraps):
        await bot.add_cog(cog(bot))
