"""The clips: one for each ball's name, and one for a claim. tools/make_clips.py makes them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import discord
from discord.oggparse import OggStream

FOLDER = Path(__file__).with_name("clips")
CLAIM = "claim"
_PACKET_SECONDS, _HEADERS = 0.02, 2


@cache
def packets(name: str) -> Sequence[bytes]:
    with (FOLDER / f"{name}.opus").open("rb") as file:
        return list(OggStream(file).iter_packets())[_HEADERS:]


class Clip(discord.AudioSource):
    """It is Opus already, so sending it takes no encoder."""

    def __init__(self, name: str) -> None:
        self.seconds = len(packets(name)) * _PACKET_SECONDS
        self._left = iter(packets(name))

    def is_opus(self) -> bool:
        return True

    def read(self) -> bytes:
        return next(self._left, b"")
