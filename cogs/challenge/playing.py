"""Join a challenge, and look at its board and standings."""

import discord

from bot.rules.message import mark
from bot.services.challenge import joining, views
from bot.services.challenge.joining import PickATeamError
from bot.ui.cog import action, answered
from bot.ui.drawing import off_loop
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answer, chosen, deferred, reply, update
from cogs.challenge.group import ChallengePart, challenge
from cogs.challenge.screens.board import board_screen
from cogs.challenge.screens.standings import standings_screen
from cogs.challenge.screens.teams import joined_screen, which_team


class ChallengePlaying(ChallengePart):
    @action("challenge-join")
    async def join(self, interaction: discord.Interaction, challenge_id: int) -> None:
        await reply(interaction, await self._join(interaction, challenge_id, None))

    @action("challenge-team")
    async def pick_team(self, interaction: discord.Interaction, challenge_id: int) -> None:
        team = int(next(iter(chosen(interaction)), joining.SMALLEST))
        await update(interaction, await self._join(interaction, challenge_id, team))

    @action("challenge-any-team")
    async def any_team(self, interaction: discord.Interaction, challenge_id: int) -> None:
        await update(interaction, await self._join(interaction, challenge_id, joining.SMALLEST))

    async def _join(
        self, interaction: discord.Interaction, challenge_id: int, team: int | None
    ) -> Screen:
        try:
            return joined_screen(*await self.act(interaction, joining.join, challenge_id, team))
        except PickATeamError as error:
            return which_team(error)

    @challenge.command(description=mark("See your team's board"))
    @answered
    async def board(self, interaction: discord.Interaction) -> None:
        await self.show_board(interaction, (await self.meant(interaction)).id)

    @action("challenge-board")
    async def show_board(self, interaction: discord.Interaction, challenge_id: int) -> None:
        drawing = self._board(interaction, challenge_id, None)
        await answer(interaction, await deferred(interaction, drawing, new=True))

    @action("challenge-list")
    async def turn_page(
        self, interaction: discord.Interaction, challenge_id: int, page: int
    ) -> None:
        drawing = self._board(interaction, challenge_id, page)
        await update(interaction, await deferred(interaction, drawing, new=False))

    @action("challenge-share")
    async def share(self, interaction: discord.Interaction, challenge_id: int) -> None:
        request, quota = request_of(interaction), self.router.public_replies
        member = request.guild_id, request.user_id
        await self.db.read(views.check_may_share, request, challenge_id)
        quota.check(member, request.now)
        quota.spend(member, request.now)
        async with self.publicly(request.guild_id):
            drawing = self._board(interaction, challenge_id, None, public=True)
            screen = await deferred(interaction, drawing, new=False)
        await reply(interaction, screen, private=False)

    async def _board(
        self,
        interaction: discord.Interaction,
        challenge_id: int,
        page: int | None,
        *,
        public: bool = False,
    ) -> Screen:
        view = await self.board_for(interaction, challenge_id)
        return await off_loop(board_screen, view, page, self.clock.now(), public=public)

    @challenge.command(description=mark("See the scores"))
    @answered
    async def standings(self, interaction: discord.Interaction) -> None:
        await self.show_standings(interaction, (await self.meant(interaction)).id)

    @action("challenge-standings")
    async def show_standings(self, interaction: discord.Interaction, challenge_id: int) -> None:
        reading = self.table_for(interaction, challenge_id)
        await answer(interaction, standings_screen(*await deferred(interaction, reading, new=True)))
