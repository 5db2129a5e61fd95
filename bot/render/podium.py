"""Draw a night's podium and its turnout."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.render import paint
from bot.render.full_colour import letter, png
from bot.render.paint import COLUMN_COLOURS, GOLD, NIGHT, PAPER, TINT, WHITE

_WIDTH = 720
_EDGE = 12
_FLOOR = 330
_BAND = 76
_WIDEST_STEP = 232
_HEIGHTS = {1: 220, 2: 170, 3: 130}
_COLOURS = {1: GOLD, 2: PAPER, 3: TINT}


class Step(NamedTuple):
    place: int  # from 1 to 3
    name: str
    score: str


def draw_podium(steps: Sequence[Step], turnout: str) -> bytes:
    """Draw the steps, which are given best first, with the best in the middle."""
    floor = _FLOOR if steps else 0
    image = Image.new("RGB", (_WIDTH, floor + _BAND + 2 * _EDGE), NIGHT)
    width = min(_WIDEST_STEP, (_WIDTH - 2 * _EDGE) // max(len(steps), 1))
    for n, step in enumerate([*steps[1::2][::-1], *steps[::2]]):
        left = (_WIDTH - width * len(steps)) // 2 + n * width + 4
        right, top = left + width - 8, floor - _HEIGHTS[step.place]
        letter(image, (left, top - 88, right, top - 6), step.name, 38, WHITE)
        paint.rounded(image, (left, top, right, floor), 12, _COLOURS[step.place])
        letter(image, (left, top + 4, right, floor - 50), str(step.place), 84, NIGHT)
        letter(image, (left + 6, floor - 52, right - 6, floor - 8), step.score, 30, NIGHT)
    top = floor + _EDGE
    paint.rounded(image, (_EDGE, top, _WIDTH - _EDGE, top + _BAND), 12, COLUMN_COLOURS[0])
    letter(image, (2 * _EDGE, top, _WIDTH - 2 * _EDGE, top + _BAND), turnout, 38, WHITE)
    return png(image)
