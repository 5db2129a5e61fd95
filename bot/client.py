"""The bot: its database, its cogs and its connection to Discord."""

import asyncio
import logging
import pkgutil
from contextlib import suppress
from importlib import import_module

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.background import Background
from bot.services.scheduler import Scheduler
from bot.settings import Settings
from bot.ui import pacing, syncing
from bot.ui.router import SORRY, Router, apologise
from data.database import Database
from data.shards import Shards

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 2.0
_FOR_GOOD = 10 * 365 * 86_400


# The bot has no voice features, so hosts need no warning about their libraries.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _Tree(app_commands.CommandTree["BingoBot"]):
    async def on_error(
        self, interaction: discord.Interaction["BingoBot"], error: app_commands.AppCommandError
    ) -> None:
        await super().on_error(interaction, error)
        if not interaction.response.is_done():
            await apologise(interaction, SORRY)


class _Clock:
    """Time and waiting by way of discord.py, which is what a simulator knows how to drive."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    async def sleep(self, seconds: float, unless: str = "") -> None:
        name = unless or "nothing"
        self.wake(f"clear {name}")  # wakes nobody, and so discord.py drops waits that timed out
        with suppress(TimeoutError):
            await self._client.wait_for("clock_wake", check=name.__eq__, timeout=seconds)

    def wake(self, name: str) -> None:
        self._client.dispatch("clock_wake", name)


class BingoBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, shards: Shards | None = None) -> None:
        self.db = Database(settings.database_url, shards)
        self.router = Router()
        self.clock = _Clock(self)
        self.scheduler = Scheduler(self.db, self.clock, self.online)
        self.fatal: Exception | None = None  # why the bot stopped itself, if it did
        self._online: set[int] = set()
        self._tasks, self._timekeeping = Background(), Background()
        self._closing: asyncio.Task[None] | None = None
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            max_ratelimit_timeout=30,
            tree_cls=_Tree,
            http_trace=pacing.paced(len(self.db.shards.ids) / self.db.shards.count),
        )
        if shards:
            self.shard_ids, self.shard_count = sorted(shards.ids), shards.count

    async def load_cogs(self) -> None:
        """Load every module in `cogs`. One that fails stops the bot from starting."""
        for module in pkgutil.iter_modules(import_module("cogs").__path__, "cogs."):
            await self.load_extension(module.name)

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        await self.db.open()
        self._tasks.start(self._keep_database())
        await self.load_cogs()
        self._timekeeping.start(self._keep_time())
        async with self.db.syncing_commands():
            if not await syncing.in_sync(self, self.application_id):
                await self.tree.sync()
                log.info("Synced the slash commands")
        log.info("Data is kept in %s", self.db)
        log.info("Invite the bot with %s", syncing.invite_link(self.application_id))

    async def _keep_database(self) -> None:
        # The claim on the database lasts as long as the bot's tasks do, however they end.
        try:
            await self.clock.sleep(_FOR_GOOD)
        finally:
            await self.db.release()

    async def _keep_time(self) -> None:
        try:
            await self.scheduler.run()
        except Exception as error:
            # A bot that is up but calls nothing is worse than one that stops and is restarted.
            self.fatal = error
            self._closing = self._closing or asyncio.create_task(self._close())

    def online(self, guild_id: int) -> bool:
        """Whether this server's players can reach the bot."""
        return (guild_id >> 22) % (self.shard_count or 1) in self._online

    async def on_shard_ready(self, shard_id: int) -> None:
        log.info("Shard %d is connected", shard_id)
        self._online.add(shard_id)
        self.scheduler.poke()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._online.discard(shard_id)
        self.scheduler.poke()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self.router.route(interaction)

    async def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._close())
        await asyncio.shield(self._closing)

    async def _close(self) -> None:
        self._online.clear()
        try:
            await self.router.drain(_DRAIN_SECONDS)
            await self._timekeeping.stop()
            if isinstance(self.loop, asyncio.AbstractEventLoop):  # else it never tried to log in
                await super().close()
        finally:
            await self._tasks.stop()
            await self.db.close()


def create_bot(settings: Settings) -> BingoBot:
    """The whole bot, not yet connected. It migrates and syncs on start; `close()` releases all."""
    return BingoBot(settings)
