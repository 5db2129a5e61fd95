"""What the parts of `/hall` share."""

from discord import app_commands

from bot.services.server_settings import MAX_PACE, MIN_PACE
from bot.ui.cog import BaseCog

Pace = app_commands.Range[int, MIN_PACE, MAX_PACE]

hall = app_commands.Group(
    name="hall",
    description="Host a game of bingo",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


class HallPart(BaseCog):
    hall = hall
