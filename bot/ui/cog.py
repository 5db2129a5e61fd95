"""The base of every cog."""

import functools
import inspect
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

import discord
from discord.ext import commands

from bot.rules.text import tidy
from bot.services.background import Background, Clock
from bot.services.request import DM, Request
from bot.ui.router import Router
from data.database import Connection, Database

P = ParamSpec("P")
T = TypeVar("T")
CogT = TypeVar("CogT", bound="BaseCog")
Method = Callable[Concatenate[CogT, discord.Interaction, P], Coroutine[Any, Any, None]]


class Services(Protocol):
    """What a cog needs from the bot."""

    db: Database
    router: Router

    @property
    def clock(self) -> Clock: ...


def request_of(interaction: discord.Interaction) -> Request:
    user = interaction.user
    roles = user.roles if isinstance(user, discord.Member) else []
    return Request(
        id=interaction.id,
        guild_id=interaction.guild_id or DM,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        name=tidy(user.display_name) or user.name,
        now=discord.utils.utcnow().timestamp(),
        parent_id=getattr(interaction.channel, "parent_id", None),
        moderator=interaction.permissions.manage_messages,
        role_ids=frozenset(role.id for role in roles if role),
    )


def answered(command: Method[CogT, P]) -> Method[CogT, P]:
    """Goes under `@app_commands.command`, and sends the command through the Router."""

    @functools.wraps(command)
    async def through_router(
        cog: CogT, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await cog.router.serve(interaction, lambda: command(cog, interaction, *args, **kwargs))

    return through_router


def action(name: str) -> Callable[[T], T]:
    """Marks the method that handles buttons, menus and forms made with this action's name."""

    def mark(method: T) -> T:
        vars(method)["action_name"] = name
        return method

    return mark


class BaseCog(commands.Cog):
    def __init__(self, bot: Services) -> None:
        self.db, self.router, self.clock = bot.db, bot.router, bot.clock
        self.tasks = Background()

    async def cog_load(self) -> None:
        for name, method in inspect.getmembers(type(self), lambda m: hasattr(m, "action_name")):
            self.router.actions[method.action_name] = getattr(self, name)

    async def cog_unload(self) -> None:
        await self.tasks.stop()

    async def act(
        self,
        interaction: discord.Interaction,
        service: Callable[Concatenate[Connection, Request, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run a service for this person, in one transaction."""
        return await self.db.write(service, request_of(interaction), *args, **kwargs)
