"""Bingo."""

from bot.client import BingoBot
from cogs.bingo.daubs import Daubing
from cogs.bingo.host import Calling, Controls, HostPanel, Nights
from cogs.bingo.live import LiveCards
from cogs.bingo.lobby import Lobbies, Planning
from cogs.bingo.paper import PaperCog
from cogs.bingo.patterns import Patterns
from cogs.bingo.playing import Boards, PlayingCog
from cogs.bingo.posts import CardPosts, DirectPosts, ReportPosts, RoundPosts
from cogs.bingo.roles import RoleGiver
from cogs.bingo.schedule import Schedules, ScheduleTimer
from cogs.bingo.voice import Speaker
from cogs.bingo.words import Collecting, Words

# `/hall`. Discord takes it as one command, so its parts make up one cog.


class Hall(Lobbies, Planning, Nights, Controls, Calling, HostPanel, PaperCog):
    pass


async def setup(bot: BingoBot) -> None:
    live = LiveCards(bot)
    card_posts = CardPosts(bot, live)
    daubing = Daubing(bot, live)
    letters = DirectPosts(bot)
    speaker = Speaker(bot)
    behind_the_scenes = live, card_posts, letters, speaker, RoundPosts(bot, speaker), RoleGiver(bot)
    commands = (
        PlayingCog(bot, daubing, card_posts),
        daubing,
        Hall(bot, letters),
        Schedules(bot),
        Boards(bot),
        ReportPosts(bot),
        Patterns(bot),
        Words(bot),
        Collecting(bot),
    )
    for cog in (*behind_the_scenes, ScheduleTimer(bot), *commands):
        await bot.add_cog(cog)
