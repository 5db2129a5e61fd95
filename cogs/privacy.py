"""`/mydata`, and forgetting the servers that have removed the bot."""

import asyncio
import gzip
import json
from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import BingoBot
from bot.services import privacy
from bot.ui.cog import BaseCog, action, answered
from bot.ui.screen import Screen, Upload, button, reply, update
from data.shards import Shards
from data.timers import TimerKind

_UPLOAD_BYTES = 8_000_000
_ABOUT = (
    "On each server where you have played, I keep your Discord ID, display name, cards, records "
    "and chips. You can have a copy, or have it all erased."
)
_ARE_YOU_SURE = (
    "This erases your records, chips and cards on **every** server, and takes you out of any "
    "game you are in. It cannot be undone."
)


def _file(kept: dict[str, Any]) -> Upload:
    content, alt = json.dumps(kept, ensure_ascii=False, indent=1).encode(), "Your data, as JSON"
    if len(content) > _UPLOAD_BYTES:
        return Upload("my-data.json.gz", gzip.compress(content), alt)
    return Upload("my-data.json", content, alt)


class Privacy(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        bot.scheduler.jobs[TimerKind.SWEEP] = self

    @app_commands.command(description="Export or erase what the bot keeps about you")
    @answered
    async def mydata(self, interaction: discord.Interaction) -> None:
        export = button("Export", "mydata-export", style=ButtonStyle.primary)
        await reply(interaction, Screen(_ABOUT, [export, button("Erase", "mydata-erase")]))

    @action("mydata-export")
    async def export(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        kept = await self.db.read(privacy.export, interaction.user.id)
        screen = Screen(
            "Here is all that I keep about you.", [], [await asyncio.to_thread(_file, kept)]
        )
        await interaction.edit_original_response(**screen.to_edit())

    @action("mydata-erase")
    async def ask_first(self, interaction: discord.Interaction) -> None:
        erase = button("Yes, erase it all", "mydata-erase-confirmed", style=ButtonStyle.danger)
        await update(interaction, Screen(_ARE_YOU_SURE, [erase, button("Cancel", "mydata-keep")]))

    @action("mydata-keep")
    async def keep(self, interaction: discord.Interaction) -> None:
        await update(interaction, "Nothing was erased.")

    @action("mydata-erase-confirmed")
    async def erase(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()
        await self.db.write(privacy.erase, interaction.user.id, self.clock.now())
        done = Screen("Erased. If you play again, you start afresh.")
        await interaction.edit_original_response(**done.to_edit())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.db.write(privacy.joined, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.db.write(privacy.removed, guild.id, self.clock.now())

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        shard = Shards(frozenset({shard_id}), self._bot.shard_count or 1)
        present = [guild.id for guild in self._bot.guilds if shard.holds(guild.id)]
        await self.db.write(privacy.take_roll, shard, present, self.clock.now())
        await self.recover(shard_id)

    async def run(self, shard_id: int, /) -> None:
        await self.db.write(privacy.sweep, shard_id, self.db.shards, self.clock.now())

    async def recover(self, shard_id: int, /) -> None:
        await self.db.write(privacy.sweep_soon, shard_id, self.clock.now())


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Privacy(bot))
