"""Bingo. The cogs answer people; the announcer, the dealer and the upkeep do all the rest."""

from bot.client import BingoBot
from cogs.bingo.announcer import Announcer
from cogs.bingo.dealer import Dealer
from cogs.bingo.hall import Hall
from cogs.bingo.live import LiveCards
from cogs.bingo.patterns import Patterns
from cogs.bingo.playing import Bingo
from cogs.bingo.upkeep import Upkeep
from cogs.bingo.words import Words


async def setup(bot: BingoBot) -> None:
    live = LiveCards(bot)
    dealer = Dealer(bot, live)
    behind_the_scenes = (live, dealer, Announcer(bot, dealer), Upkeep(bot, live))
    for cog in (*behind_the_scenes, Bingo(bot, live, dealer), Hall(bot), Patterns(bot), Words(bot)):
        await bot.add_cog(cog)
