"""Fetch what someone has attached."""

import asyncio
import io
from typing import IO

import aiohttp
import discord
from discord.http import HTTPClient

from bot.reading import word_lists
from bot.rules.errors import RuleError
from bot.ui.screen import defer

_SECONDS = 60
_SLOWEST = 250_000  # bytes a second, which a large file is allowed on top of that
_SILENT_SECONDS = 20
_CHUNK = 256 << 10


class DownloadError(Exception):
    """A file could not be fetched. The text never has its address, which is personal."""


async def download(bot: discord.Client, file: discord.Attachment, into: IO[bytes]) -> None:
    """Write an attachment to a file, a piece at a time."""
    try:
        if type(bot.http) is HTTPClient:
            await _stream(file, into)
        else:  # a simulator has the files itself
            into.write(await file.read())
    except (discord.HTTPException, aiohttp.ClientResponseError) as error:
        raise DownloadError(f"status {error.status}") from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise DownloadError(type(error).__name__) from None


async def _stream(file: discord.Attachment, into: IO[bytes]) -> None:
    # discord.py would hold the file whole, and its connections are cut after a few seconds.
    timeout = aiohttp.ClientTimeout(
        total=_SECONDS + file.size / _SLOWEST, connect=_SILENT_SECONDS, sock_read=_SILENT_SECONDS
    )
    async with (
        aiohttp.ClientSession(timeout=timeout, raise_for_status=True) as session,
        session.get(file.url) as response,
    ):
        async for chunk in response.content.iter_chunked(_CHUNK):
            await asyncio.to_thread(into.write, chunk)


async def read_attachment(interaction: discord.Interaction, file: discord.Attachment) -> bytes:
    """Return a word list or a board. The reply is deferred, privately, since that may be slow."""
    word_lists.check_size(file.size)
    await defer(interaction, new=True)
    content = io.BytesIO()
    try:
        await download(interaction.client, file, content)
    except (DownloadError, OSError):
        raise RuleError("Discord would not give me that file. Please attach it again.") from None
    return content.getvalue()
