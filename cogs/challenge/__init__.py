"""Challenges: a board of tasks that teams play for weeks, with proof and review."""

from bot.client import BingoBot
from cogs.challenge.host import ChallengeHosting
from cogs.challenge.playing import ChallengePlaying, ChallengeSubmitting
from cogs.challenge.posts import ChallengePosts
from cogs.challenge.review import ChallengeReviewing


class Challenges(ChallengeHosting, ChallengePlaying, ChallengeSubmitting, ChallengeReviewing):
    """`/challenge`. Discord has one group for it, so its parts make one cog."""


async def setup(bot: BingoBot) -> None:
    challenges = Challenges(bot)
    await bot.add_cog(ChallengePosts(bot, challenges.recounts))
    await bot.add_cog(challenges)
