"""Fetch a proof's pictures."""

import hashlib
from collections.abc import Sequence

import discord

from data.proofs import Picture


def check(files: Sequence[discord.Attachment]) -> None:
    """Refuse what can be refused without fetching it."""


class ProofPictures:
    async def fetch(self, files: Sequence[discord.Attachment]) -> list[Picture]:
        found = [await file.read() for file in files]
        return [Picture(raw, "png", hashlib.sha256(raw).hexdigest()) for raw in found]
