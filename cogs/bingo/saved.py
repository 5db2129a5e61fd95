"""Autocomplete for what a server has saved."""

import discord
from discord.app_commands import Choice

from bot.services import shelf
from bot.ui.screen import suggest
from data.database import Database


async def suggest_saved(
    db: Database, interaction: discord.Interaction, kind: str, typed: str
) -> list[Choice[str]]:
    return suggest(typed, await db.read(shelf.names, interaction.guild_id or 0, kind))
