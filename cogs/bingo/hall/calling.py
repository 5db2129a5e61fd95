"""Making calls by hand, taking them back, and looking them up."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.language import _
from bot.rules.bingo.events import Undone
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member
from bot.rules.message import mark
from bot.services.bingo import hosting, moderation, reporting, results
from bot.services.bingo.change import Change
from bot.ui.cog import action, answered
from bot.ui.drawing import off_loop
from bot.ui.requests import request_of
from bot.ui.screen import Screen, chosen, reply, suggest, update
from bot.ui.text import lines
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.board import author_lines, board_screen
from cogs.bingo.screens.card import label
from cogs.bingo.screens.panel import panel_screen
from cogs.bingo.screens.reports import seen_text


def _called(change: Change) -> str:
    return _("Called **{call}**.", call=label(change.round, change.round.called[-1]))


def _taken_back(change: Change) -> str:
    return _("Took back **{call}**.", call=label(change.round, change.every(Undone)[0].ball))


class Calling(HallPart):
    @hall.command(name="next", description=mark("Make the next call now"))
    @answered
    async def next_call(self, interaction: discord.Interaction) -> None:
        await self.control(interaction, hosting.call)
        await reply(interaction, _("Called."))

    @hall.command(
        description=mark("Call or report a phrase, in a word game that the host or the crowd calls")
    )
    @app_commands.describe(phrase=mark("What just happened. Leave it out to pick from a panel"))
    @answered
    async def call(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        if phrase is None:
            await self.panel(interaction, None)
            return
        if round_ := await self._to_report(interaction, None):
            seen = await self.act(interaction, reporting.report, round_.id, phrase)
            await reply(interaction, seen_text(seen))
            return
        said = _called(await self.control(interaction, hosting.call, phrase))
        await reply(interaction, f"{said} " + _("A mistake? `/hall undo` takes it back."))

    @action("panel")
    async def panel(self, interaction: discord.Interaction, round_id: int | None) -> None:
        await reply(interaction, await self._panel(interaction, round_id, 0))

    @action("panel-page")
    async def turn_page(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        await update(interaction, await self._panel(interaction, round_id, page))

    async def _panel(
        self, interaction: discord.Interaction, round_id: int | None, page: int
    ) -> Screen:
        if round_ := await self._to_report(interaction, round_id):
            return panel_screen(round_, page, reports=True)
        return panel_screen(await self._to_call(interaction, round_id), page)

    async def _to_report(
        self, interaction: discord.Interaction, round_id: int | None
    ) -> Round | None:
        return await self.db.read(reporting.to_report, request_of(interaction), round_id)

    async def _to_call(self, interaction: discord.Interaction, round_id: int | None) -> Round:
        request = request_of(interaction)
        return await self.db.read(hosting.to_call, request, round_id)

    @action("panel-call")
    async def pick(
        self, interaction: discord.Interaction, round_id: int, page: int, _menu: int
    ) -> None:
        ball = int(chosen(interaction)[0])
        if await self._to_report(interaction, round_id):
            seen = await self.act(interaction, reporting.report, round_id, ball)
            await update(interaction, panel_screen(seen.round, page, seen_text(seen), reports=True))
            return
        change = await self.control(interaction, hosting.call_ball, round_id, ball)
        await update(interaction, panel_screen(change.round, page, _called(change)))

    @action("panel-undo")
    async def unpick(self, interaction: discord.Interaction, round_id: int, page: int) -> None:
        change = await self.control(interaction, hosting.undo, None, round_id)
        await update(interaction, panel_screen(change.round, page, _taken_back(change)))

    @action("reject")
    async def reject(
        self, interaction: discord.Interaction, round_id: int, user_id: int, stage: int
    ) -> None:
        await self.control(interaction, hosting.reject, round_id, Member(user_id), stage)
        await reply(interaction, _("Rejected."))

    @hall.command(description=mark("Take back a phrase that was called by mistake"))
    @app_commands.describe(phrase=mark("Which one. The latest unless you say"))
    @answered
    async def undo(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        await reply(interaction, _taken_back(await self.control(interaction, hosting.undo, phrase)))

    @call.autocomplete("phrase")
    async def _uncalled(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(hosting.phrases, request_of(interaction), called=False)
        )

    @undo.autocomplete("phrase")
    async def _undoable(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(hosting.phrases, request_of(interaction), called=True)
        )

    @hall.command(description=mark("See everything that has been called"))
    @answered
    async def board(self, interaction: discord.Interaction) -> None:
        round_, authors, in_lobby = await self.db.read(moderation.board, request_of(interaction))
        board = await off_loop(board_screen, round_, await self.db.read(results.everyone, round_))
        text = lines(board.text, author_lines(authors, in_lobby))
        await reply(interaction, replace(board, text=text))
