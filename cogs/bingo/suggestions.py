"""This module suggests the names of what a server has saved."""

import discord
from discord.app_commands import Choice

from bot.services import saved
from bot.ui.screen import suggest
from data.database import Database
from data.saved import Kind


async def suggest_saved(
    db: Database, interaction: discord.Interaction, kind: Kind, typed: str
) -> list[Choice[str]]:
    return suggest(typed, await db.read(saved.names, interaction.guild_id or 0, kind))
