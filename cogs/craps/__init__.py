from bot.client import HallBot
from cogs.craps.commands import Craps


async def setup(bot: HallBot) -> None:
    await bot.add_cog(Craps(bot))
