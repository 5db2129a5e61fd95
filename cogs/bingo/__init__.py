"""Bingo. The cogs answer people; the announcer, the dealer and the letters speak unasked."""

from bot.client import BingoBot
from cogs.bingo.announcer import Announcer
from cogs.bingo.boards import Boards
from cogs.bingo.collecting import Collecting
from cogs.bingo.daubing import Daubing
from cogs.bingo.dealer import Dealer
from cogs.bingo.hall import Hall
from cogs.bingo.letters import Letters
from cogs.bingo.live.cards import LiveCards
from cogs.bingo.patterns import Patterns
from cogs.bingo.playing import Bingo
from cogs.bingo.reports import Reports
from cogs.bingo.role_giver import RoleGiver
from cogs.bingo.schedule import Schedules
from cogs.bingo.speaker import Speaker
from cogs.bingo.weekly_timer import WeeklyTimer
from cogs.bingo.words import Words


async def setup(bot: BingoBot) -> None:
    live = LiveCards(bot)
    dealer = Dealer(bot, live)
    daubing = Daubing(bot, live)
    letters = Letters(bot)
    speaker = Speaker(bot)
    behind_the_scenes = live, dealer, letters, speaker, Announcer(bot, speaker), RoleGiver(bot)
    commands = (
        Bingo(bot, daubing, dealer),
        daubing,
        Hall(bot, letters),
        Schedules(bot),
        Boards(bot),
        Reports(bot),
        Patterns(bot),
        Words(bot),
        Collecting(bot),
    )
    for cog in (*behind_the_scenes, WeeklyTimer(bot), *commands):
        await bot.add_cog(cog)
