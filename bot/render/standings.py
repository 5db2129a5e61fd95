"""Draw a challenge's standings."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.render import paint


class Row(NamedTuple):
    place: int
    name: str
    points: int


def draw_standings(title: str, rows: Sequence[Row]) -> bytes:
    return paint.png(Image.new("RGB", (10, 10)))
