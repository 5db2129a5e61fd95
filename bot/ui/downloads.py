"""Fetch a word list or a board that someone has attached."""

import discord

from bot.reading import word_lists
from bot.rules.errors import RuleError
from bot.ui.screen import DISCORD_ERRORS, defer


async def read_attachment(interaction: discord.Interaction, file: discord.Attachment) -> bytes:
    """Return a file's bytes. The reply is deferred, privately, since fetching it may be slow."""
    word_lists.check_size(file.size)
    await defer(interaction, new=True)
    try:
        return await file.read()
    except DISCORD_ERRORS:
        raise RuleError("Discord would not give me that file. Please attach it again.") from None
