"""What the parts of `/challenge` share."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import BingoBot
from bot.language import _
from bot.reading.challenges import matching_squares, square_label
from bot.rules.challenge.challenge import Challenge, NotChallengeHostError
from bot.rules.errors import RuleError
from bot.rules.message import either, mark
from bot.services.challenge import finding, hosting
from bot.services.request import Request
from bot.ui.cog import BaseCog
from bot.ui.requests import request_of
from bot.ui.screen import MENU_LENGTH, Screen, button, reply
from cogs.challenge.screens.wording import title

T = TypeVar("T")

challenge = app_commands.Group(
    name="challenge",
    description=mark("A board of tasks, to play for weeks"),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


def request_in(interaction: discord.Interaction, *channel_ids: int) -> Request:
    """Describe a request with its sender's rights in the first of these channels that exists."""
    request, guild, member = request_of(interaction), interaction.guild, interaction.user
    for channel_id in channel_ids:
        if channel_id == request.channel_id:
            return request
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if channel and isinstance(member, discord.Member):
            with suppress(discord.ClientException):  # a thread whose channel is unknown
                return replace(request, moderator=channel.permissions_for(member).manage_messages)
    server_wide = isinstance(member, discord.Member) and member.guild_permissions.manage_messages
    return replace(request, moderator=server_wide)


class ChallengePart(BaseCog):
    challenge = challenge

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self.bot = bot

    async def which(
        self, interaction: discord.Interaction, action: str, *arguments: int, to_play: bool = False
    ) -> Challenge | None:
        """Return the challenge that is meant, or ask which with buttons for `action`."""
        found = await self.db.read(finding.meant, request_of(interaction), to_play=to_play)
        if len(found) == 1:
            return found[0]
        names = [f"{n}. {title(each)}" for n, each in enumerate(found, 1)]
        places = " · ".join(f"{n}. <#{each.channel_id}>" for n, each in enumerate(found, 1))
        buttons = [
            button(name[:80], action, each.id, *arguments)
            for name, each in zip(names, found, strict=True)
        ]
        await reply(interaction, Screen(_("Which challenge?") + f"\n{places}", buttons))
        return None

    async def only(self, interaction: discord.Interaction) -> Challenge:
        """Return the challenge that a host's command is for."""
        found = await self.db.read(finding.meant, request_of(interaction))
        found = [each for each in found if not each.over] or found
        if len(found) > 1:
            raise RuleError(
                "That could mean more than one challenge. Type it in {channels}.",
                channels=either([f"<#{each.channel_id}>" for each in found]),
            )
        return found[0]

    async def as_host(
        self,
        interaction: discord.Interaction,
        found: Challenge,
        attempt: Callable[[Request], Awaitable[T]],
    ) -> T:
        """Run an action that needs the host. If the host has left the server, a player may."""
        request = request_in(interaction, found.channel_id)
        try:
            return await attempt(request)
        except NotChallengeHostError:
            host_id = found.host_id
            if host_id and not await self.bot.membership.gone(found.guild_id, [host_id]):
                raise
        await self.db.write(hosting.take_over, request, found.id, host_id)
        return await attempt(request)

    async def suggest_squares(
        self, interaction: discord.Interaction, typed: str, *, to_edit: bool = False
    ) -> list[Choice[str]]:
        """Suggest squares. Before the start, only the host may see any."""
        try:
            found = await self.db.read(finding.meant, request_of(interaction), to_play=not to_edit)
        except RuleError:
            return []
        labels = [
            square_label(each.board, square)
            for each in found
            if each.began or (to_edit and each.host_id == interaction.user.id)
            for square in (
                matching_squares(typed, each.board) if typed else range(len(each.board.squares))
            )
            if to_edit or not each.board.squares[square].free
        ]
        return [Choice(name=label, value=label) for label in dict.fromkeys(labels)][:MENU_LENGTH]
