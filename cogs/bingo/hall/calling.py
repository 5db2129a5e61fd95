"""Making calls by hand, taking them back, and looking them up."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.rules.errors import RuleError
from bot.services.bingo import finding, hosting
from bot.ui.cog import answered, request_of
from bot.ui.drawing import off_loop
from bot.ui.screen import reply, suggest
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.board import board_screen
from cogs.bingo.screens.card import label


class Calling(HallPart):
    @hall.command(name="next", description="Make the next call now")
    @answered
    async def next_call(self, interaction: discord.Interaction) -> None:
        await self.control(interaction, hosting.call)
        await reply(interaction, "Called.")

    @hall.command(description="Call a phrase, in a word game that the host calls")
    @app_commands.describe(phrase="What just happened")
    @answered
    async def call(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        if phrase is None:
            raise RuleError("Say which: `/hall call phrase:` suggests them as you type.")
        round_ = (await self.control(interaction, hosting.call, phrase)).round
        called = label(round_, round_.called[-1])
        await reply(interaction, f"Called **{called}**. A mistake? `/hall undo` takes it back.")

    @hall.command(description="Take back a phrase that was called by mistake")
    @app_commands.describe(phrase="Which one. The latest unless you say")
    @answered
    async def undo(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        await self.control(interaction, hosting.undo, phrase)
        await reply(interaction, "Taken back.")

    @call.autocomplete("phrase")
    async def _uncalled(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(hosting.phrases, request_of(interaction), called=False)
        )

    @undo.autocomplete("phrase")
    async def _called(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(hosting.phrases, request_of(interaction), called=True)
        )

    @hall.command(description="See everything that has been called")
    @answered
    async def board(self, interaction: discord.Interaction) -> None:
        round_ = await self.db.read(finding.here, interaction.channel_id or 0)
        await reply(interaction, await off_loop(board_screen, round_))
