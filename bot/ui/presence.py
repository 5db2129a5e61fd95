"""Which servers the bot is in, and can reach just now."""

import logging
from collections.abc import Callable

import discord
from discord.ext import commands

log = logging.getLogger(__name__)


class Presence(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, changed: Callable[[], None]) -> None:
        self.connected: set[int] = set()
        self._bot = bot
        self._changed = changed
        self._before: dict[int, list[discord.Guild]] = {}  # by shard, as it lost its connection
        self._stale: dict[int, discord.Guild] = {}

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._bot.shard_count or 1)

    def _guild(self, guild_id: int) -> discord.Guild | None:
        guild = self._bot.get_guild(guild_id)
        return None if guild is self._stale.get(guild_id) else guild

    def online(self, guild_id: int) -> bool:
        """Return whether this server's players can reach the bot."""
        guild = self._guild(guild_id)
        return self._shard_of(guild_id) in self.connected and not (guild and guild.unavailable)

    def lacks_bot(self, guild_id: int) -> bool:
        """Return whether the bot is known not to be a member, as with a commands-only install."""
        return self._shard_of(guild_id) in self.connected and self._guild(guild_id) is None

    def guilds_on(self, shard_id: int) -> list[discord.Guild]:
        return [
            g for g in self._bot.guilds if self._shard_of(g.id) == shard_id and self._guild(g.id)
        ]

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def _up(self, shard_id: int) -> None:
        log.info("Shard %d is connected", shard_id)
        self.connected.add(shard_id)
        self._changed()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id in self.connected:
            log.info("Shard %d has lost its connection", shard_id)
        self.connected.discard(shard_id)
        self._before[shard_id] = self.guilds_on(shard_id)
        self._changed()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        # A new session makes a new object for each of the bot's servers. One that removed the bot
        # in the meantime is not mentioned, and discord.py keeps its old object.
        for guild in self._before.pop(shard_id, ()):
            if self._bot.get_guild(guild.id) is guild:
                self._stale[guild.id] = guild

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    async def _outage(self, guild: discord.Guild) -> None:
        self._stale.pop(guild.id, None)
        self._changed()
