"""Load the clips that tools/make_clips.py makes: one for each ball, and one for a claim."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import discord
from discord.oggparse import OggStream

FOLDER = Path(__file__).with_name("clips")
CLAIM = "claim"
_PACKET_SECONDS = 0.02
_HEADERS = 2


@cache
def packets(name: str) -> Sequence[bytes]:
    with (FOLDER / f"{name}.opus").open("rb") as file:
        return list(OggStream(file).iter_packets())[_HEADERS:]


class Clip(discord.AudioSource):
    """Stored as Opus, so sending it takes no encoder."""

    def __init__(self, name: str) -> None:
        self.seconds = len(packets(name)) * _PACKET_SECONDS
        self._left = iter(packets(name))

    def is_opus(self) -> bool:
        return True

    def read(self) -> bytes:
        return next(self._left, b"")
