"""Challenges: a board of tasks that teams play for weeks, with proof and review."""

from bot.client import BingoBot
from cogs.challenge.herald import Herald
from cogs.challenge.hosting import ChallengeHosting
from cogs.challenge.playing import ChallengePlaying
from cogs.challenge.reviewing import ChallengeReviewing
from cogs.challenge.submitting import ChallengeSubmitting


class Challenges(ChallengeHosting, ChallengePlaying, ChallengeSubmitting, ChallengeReviewing):
    """`/challenge`. Discord has one group for it, so its parts make one cog."""


async def setup(bot: BingoBot) -> None:
    challenges = Challenges(bot)
    await bot.add_cog(Herald(bot, challenges.recounts))
    await bot.add_cog(challenges)
