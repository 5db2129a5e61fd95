"""Fetch a proof's pictures, and have each saved afresh by a child process."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import aiohttp
import discord

from bot import workers
from bot.render import fresh_copy
from bot.rules.challenge.proofs import MAX_PICTURES
from bot.rules.errors import RuleError
from bot.rules.text import quote
from data.proofs import Picture

log = logging.getLogger(__name__)

_MAX_MEGABYTES = 25
_UNKNOWN_TYPE = "application/octet-stream"
_DOWNLOADS = 4  # at once, since discord.py holds each whole in memory
_PROOFS_ON_DISK = 64  # which bounds the open files, and the space that they take
_DOWNLOAD_SECONDS = 60
_DECODE_SECONDS = 30
_ALL_SECONDS = 780  # the sender can be answered for 15 minutes
_DECODE_MEMORY = 1_500 << 20


def check(files: Sequence[discord.Attachment]) -> None:
    """Refuse what can be refused without fetching it."""
    if len(files) > MAX_PICTURES:
        raise RuleError("A proof has up to {most} pictures.", most=MAX_PICTURES)
    for file in files:
        if not (file.content_type or _UNKNOWN_TYPE).startswith(("image/", _UNKNOWN_TYPE)):
            raise _not_a_picture(file.filename)
        pixels = (file.width or 0) * (file.height or 0)
        if file.size > _MAX_MEGABYTES << 20 or pixels > fresh_copy.MAX_PIXELS:
            raise _too_large(file.filename)


def _not_a_picture(name: str) -> RuleError:
    return RuleError(
        "I cannot read {file} as a picture. Send a PNG, JPEG, WebP or GIF. For a video or "
        "anything else, a link can go in the note.",
        file=quote(name),
    )


def _too_large(name: str) -> RuleError:
    return RuleError(
        "{file} is too large. A picture may have {megabytes} MB and {megapixels} megapixels. "
        "Crop it, or send a screenshot of it.",
        file=quote(name),
        megabytes=_MAX_MEGABYTES,
        megapixels=fresh_copy.MAX_PIXELS // 1_000_000,
    )


def _decode(file: discord.Attachment, spool: IO[bytes]) -> Picture:
    spool.seek(0)
    raw, script = spool.read(), Path(fresh_copy.__file__)
    saved = workers.run(script, raw, timeout=_DECODE_SECONDS, max_memory=_DECODE_MEMORY)
    if saved == fresh_copy.TOO_MANY_PIXELS:
        raise _too_large(file.filename)
    if saved == fresh_copy.UNREADABLE:
        raise _not_a_picture(file.filename)
    fingerprints = sha256(saved).hexdigest(), sha256(raw).hexdigest()
    return Picture(saved, "jpg", *fingerprints, spoiler=file.is_spoiler())


class ProofPictures:
    def __init__(self) -> None:
        self._on_disk = asyncio.Semaphore(_PROOFS_ON_DISK)
        self._downloading = asyncio.Semaphore(_DOWNLOADS)
        self._decoding = asyncio.Lock()

    async def fetch(self, files: Sequence[discord.Attachment]) -> list[Picture]:
        """Return a fresh copy of every picture, or raise `RuleError`."""
        if not files:  # a proof with no pictures does not queue behind those that have some
            return []
        check(files)
        try:
            async with asyncio.timeout(_ALL_SECONDS), self._on_disk:
                return await self._fetch(files)
        except (discord.HTTPException, aiohttp.ClientError, OSError, workers.WorkerError) as error:
            # Only the kind of an aiohttp error is logged, since its text may have the signed link.
            private = isinstance(error, aiohttp.ClientError)
            log.warning("A proof's picture failed: %r", type(error) if private else error)
            raise RuleError(
                "I could not save a picture, so that proof is not stored. Please send it again."
            ) from None

    async def _fetch(self, files: Sequence[discord.Attachment]) -> list[Picture]:
        with ExitStack() as stack:
            # These files have no names, so not even a kill leaves someone's original behind.
            spools = [(file, stack.enter_context(TemporaryFile())) for file in files]
            for file, spool in spools:
                async with self._downloading, asyncio.timeout(_DOWNLOAD_SECONDS):
                    await asyncio.to_thread(spool.write, await file.read())
            async with self._decoding:
                return [await workers.in_thread(_decode, file, spool) for file, spool in spools]
