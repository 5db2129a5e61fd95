"""What the parts of `/hall` share."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.language import say
from bot.rules.bingo.round import Round
from bot.rules.errors import NotHostError
from bot.rules.message import Message, mark
from bot.services.bingo import outbox, seating
from bot.services.bingo.changes import Change
from bot.services.request import Request
from bot.services.server_settings import MAX_PACE, MIN_PACE
from bot.ui.cog import BaseCog
from bot.ui.screen import reply
from cogs.bingo.apologies import Apologies
from cogs.bingo.screens.lobby import lobby_screen
from data.database import Connection

P = ParamSpec("P")
T = TypeVar("T")
Pace = app_commands.Range[int, MIN_PACE, MAX_PACE]

hall = app_commands.Group(
    name="hall",
    description=mark("Host a game of bingo"),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


class HallPart(BaseCog):
    hall = hall

    def __init__(self, bot: BingoBot, apologies: Apologies) -> None:
        super().__init__(bot)
        self.bot, self.apologies = bot, apologies

    async def as_host(
        self, interaction: discord.Interaction, attempt: Callable[[], Awaitable[T]]
    ) -> T:
        """Do something that takes the host. If the host has left the server, someone else may."""
        try:
            return await attempt()
        except NotHostError as error:
            guild_id, heir_id = interaction.guild_id or 0, interaction.user.id
            if not await self.bot.membership.gone(
                guild_id, [error.host_id], heir_id, error.round_id
            ):
                raise
        return await attempt()

    async def control(
        self,
        interaction: discord.Interaction,
        service: Callable[Concatenate[Connection, Request, P], Change],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Change:
        change = await self.as_host(
            interaction, lambda: self.act(interaction, service, *args, **kwargs)
        )
        self.apologies.heard_from(interaction, change.round)
        return change

    async def announce(self, interaction: discord.Interaction, news: Message) -> None:
        async with self.audience(interaction, any_channel=True) as private:
            await reply(interaction, say(news), private=private)

    async def show_lobby(self, interaction: discord.Interaction, round_: Round) -> None:
        """The reply is the lobby. If it fails, the outbox posts one."""
        lobby = await self.db.read(seating.lobby, round_.id)
        assert lobby is not None
        self.apologies.heard_from(interaction, round_)
        async with self.publicly(round_.guild_id):
            screen = lobby_screen(lobby)
        if message_id := await reply(interaction, screen, private=False):
            await self.db.write(
                outbox.posted, round_.id, seating.LOBBY_POST, message_id, self.clock.now()
            )
