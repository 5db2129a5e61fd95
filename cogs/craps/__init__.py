from bot.client import BingoBot
from cogs.craps.commands import Craps


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Craps(bot))
