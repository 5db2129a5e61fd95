"""The buttons that look back over a game: Board, and Check the draw."""

import discord

from bot.services.bingo import finding, results
from bot.ui.cog import BaseCog, action
from bot.ui.drawing import off_loop
from bot.ui.screen import answer, deferred, reply
from cogs.bingo.screens.board import board_screen
from cogs.bingo.screens.results import draw_text


class Boards(BaseCog):
    @action("board")
    async def board(self, interaction: discord.Interaction, round_id: int) -> None:
        round_ = await self.db.read(finding.stored, round_id)
        everyone = await self.db.read(results.everyone, round_)
        board = off_loop(board_screen, round_, everyone)
        await answer(interaction, await deferred(interaction, board, new=True))

    @action("check-draw")
    async def check_draw(self, interaction: discord.Interaction, round_id: int) -> None:
        round_ = await self.db.read(finding.stored, round_id)
        await reply(interaction, draw_text(round_, await self.db.read(results.tie_draws, round_)))
