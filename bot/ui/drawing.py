"""Draw slow pictures away from the event loop, and fetch the emoji that they show."""

import asyncio
import io
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

import discord
from cachetools import LRUCache, TTLCache
from PIL import Image, ImageOps

from bot.rules.text import CUSTOM_EMOJI
from bot.services.background import Background, Clock
from bot.ui.limits import MAX_EMOJI_BYTES
from bot.ui.screen import DISCORD_ERRORS

P = ParamSpec("P")
T = TypeVar("T")

_MAX_PIXELS = 512 * 512
_SIDE = 64
_CACHE_SIZE = 1_000  # pictures, which take 16 MB
_TIMEOUT = 2.0
_MAX_DOWNLOADS = 8
_RETRY_AFTER = 3600


# More threads would draw no faster, and each would take processor time from the event loop.
_thread = ThreadPoolExecutor(1, "drawing")


async def off_loop(draw: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    work = partial(draw, *args, **kwargs)
    context = copy_context()  # which has the language
    return await asyncio.get_running_loop().run_in_executor(_thread, context.run, work)


def _picture(raw: bytes) -> Image.Image | None:
    if len(raw) > MAX_EMOJI_BYTES:
        return None
    try:
        with Image.open(io.BytesIO(raw), formats=("WEBP", "PNG", "GIF")) as image:
            if image.width * image.height > _MAX_PIXELS:
                return None
            return ImageOps.pad(image.convert("RGBA"), (_SIDE, _SIDE))
    except (OSError, ValueError, Image.DecompressionBombError):  # how Pillow refuses a file
        return None


class EmojiPictures:
    """Pictures of servers' own emoji, for drawing on cards."""

    def __init__(self, bot: discord.Client, clock: Clock, tasks: Background) -> None:
        self._bot = bot
        self._clock = clock
        self._tasks = tasks
        self._pictures: LRUCache[str, Image.Image] = LRUCache(_CACHE_SIZE)
        self._failed: TTLCache[str, bool] = TTLCache(_CACHE_SIZE, _RETRY_AFTER, clock.now)
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(_MAX_DOWNLOADS)

    async def of(self, phrases: Iterable[str]) -> dict[str, Image.Image]:
        """Return emoji pictures by ID, leaving out any that is missing, too big or slow."""
        ids = {match[2] for phrase in phrases for match in CUSTOM_EMOJI.finditer(phrase)}
        for each in ids - {*self._fetching}:
            if each not in self._pictures and each not in self._failed:
                self._fetching[each] = self._tasks.start(self._fetch(each))
        waiting = [self._fetching[each] for each in ids & {*self._fetching}]
        if waiting:
            await asyncio.wait(waiting, timeout=_TIMEOUT)
        return {each: self._pictures[each] for each in ids if each in self._pictures}

    async def _fetch(self, emoji_id: str) -> None:
        # As WebP, since an emoji that was uploaded in that format is served in no other.
        url = f"{discord.Asset.BASE}/emojis/{emoji_id}.webp?size={_SIDE}"
        self._failed[emoji_id] = True
        try:
            with suppress(*DISCORD_ERRORS):
                async with self._turns:
                    raw = await self._bot.http.get_from_cdn(url)
                if picture := await off_loop(_picture, raw):
                    self._pictures[emoji_id] = picture
                    self._failed.pop(emoji_id, None)
        finally:
            del self._fetching[emoji_id]
