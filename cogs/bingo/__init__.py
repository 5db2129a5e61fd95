"""Bingo. The cogs here share one `Floor`, which does everything that is not a direct reply."""

from bot.client import HallBot
from cogs.bingo.floor import Floor
from cogs.bingo.hosting import Hosting
from cogs.bingo.patterns import Patterns
from cogs.bingo.playing import Bingo
from cogs.bingo.words import Words


async def setup(bot: HallBot) -> None:
    floor = Floor(bot)
    for cog in (floor, Bingo(bot, floor), Hosting(bot, floor), Patterns(bot), Words(bot)):
        await bot.add_cog(cog)
