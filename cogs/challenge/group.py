"""What the parts of `/challenge` share."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import BingoBot
from bot.reading.challenges import matching_squares, square_label
from bot.rules.challenge.challenge import Challenge
from bot.rules.message import mark
from bot.services.challenge import finding, views
from bot.services.challenge.recounts import Recounts
from bot.services.challenge.views import Table, TeamBoard
from bot.ui.cog import BaseCog
from bot.ui.requests import request_of
from bot.ui.screen import ABOUT, MENU_LENGTH
from bot.ui.text import plain
from cogs.challenge.screens.wording import title

challenge = app_commands.Group(
    name="challenge",
    description=mark("A board of tasks, to play for weeks"),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


class ChallengePart(BaseCog):
    challenge = challenge

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self.bot, self.recounts = bot, Recounts(bot.db)

    async def meant(self, interaction: discord.Interaction, *, to_play: bool = False) -> Challenge:
        """Return the challenge that a command is for. If it is elsewhere, every reply names it."""
        request = request_of(interaction)
        found = await self.db.read(finding.meant, request, to_play=to_play)
        interaction.extras["answers"] = {**request.answers, finding.MEANT: found.id}
        if found.channel_id != interaction.channel_id:
            interaction.extras[ABOUT] = f"{plain(title(found))} · <#{found.channel_id}>"
        return found

    async def table_for(
        self, interaction: discord.Interaction, challenge_id: int
    ) -> tuple[Table, int | None]:
        """Return a challenge's table, and the asker's team."""
        found, team = await self.db.read(views.look, request_of(interaction), challenge_id)
        return await self.recounts.table(found), team

    async def board_for(self, interaction: discord.Interaction, challenge_id: int) -> TeamBoard:
        table, team = await self.table_for(interaction, challenge_id)
        return await self.db.read(views.team_board, request_of(interaction), table, team)

    async def suggest_squares(
        self, interaction: discord.Interaction, typed: str, *, to_edit: bool = False
    ) -> list[Choice[str]]:
        found = await self.db.read(finding.open_boards, request_of(interaction), to_edit=to_edit)
        labels = [
            square_label(board, square)
            for board in found
            for square in (matching_squares(typed, board) if typed else range(len(board.squares)))
            if to_edit or not board.squares[square].free
        ]
        return [Choice(name=label, value=label) for label in dict.fromkeys(labels)][:MENU_LENGTH]
