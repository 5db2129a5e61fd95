"""Bingo."""

from bot.client import BingoBot
from cogs.bingo.daubs import Daubing
from cogs.bingo.host import Calling, Controls, HostPanel, Nights
from cogs.bingo.live import LiveCards
from cogs.bingo.lobby import Lobbies, Planning
from cogs.bingo.paper import Paper
from cogs.bingo.patterns import Patterns
from cogs.bingo.playing import Bingo, Boards
from cogs.bingo.posts import Announcer, Dealer, Letters, Reports
from cogs.bingo.roles import RoleGiver
from cogs.bingo.schedule import Schedules, WeeklyTimer
from cogs.bingo.voice import Speaker
from cogs.bingo.words import Collecting, Words

# `/hall`. Discord takes it as one command, so its parts make up one cog.


class Hall(Lobbies, Planning, Nights, Controls, Calling, HostPanel, Paper):
    pass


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
