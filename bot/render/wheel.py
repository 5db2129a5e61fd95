"""Draw the roulette wheel, turned so that the winning pocket is at the top."""

from functools import cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.language import say
from bot.render import paint
from bot.render.caches import per_language
from bot.render.paint import FELT, GOLD, GREEN, RED, WHITE
from bot.rules.casino.roulette import colour
from bot.rules.message import term

_ORDER = (
    *(0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10),
    *(5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26),
)
_PAINTS = {"red": RED, "black": (24, 24, 28), "green": GREEN}
_WOOD = (92, 50, 24)
_SIZE = 1000  # drawn at twice the size that is sent, for smooth edges
_MIDDLE = _SIZE // 2


def _ring(radius: int) -> tuple[int, int, int, int]:
    return _MIDDLE - radius, _MIDDLE - radius, _MIDDLE + radius, _MIDDLE + radius


@per_language(cache)
def draw_wheel(pocket: int) -> bytes:
    image = Image.new("RGB", (_SIZE, _SIZE), FELT)
    draw = ImageDraw.Draw(image)
    draw.ellipse(_ring(482), _WOOD, GOLD, 4)
    step = 360 / len(_ORDER)
    for place, number in enumerate(_ORDER):
        angle = (place - _ORDER.index(pocket)) * step
        edges = angle - 90 - step / 2, angle - 90 + step / 2
        draw.pieslice(_ring(448), *edges, _PAINTS[colour(number)], GOLD, 2)
        label = Image.new("L", (80, 80))
        ImageDraw.Draw(label).text((40, 40), str(number), 255, paint.font(44), "mm")
        x, y = _MIDDLE + 404 * sin(radians(angle)), _MIDDLE - 404 * cos(radians(angle))
        image.paste(
            WHITE, (round(x) - 40, round(y) - 40), label.rotate(-angle, Image.Resampling.BICUBIC)
        )
    draw.ellipse(_ring(360), None, GOLD, 3)
    draw.ellipse(_ring(286), _WOOD, GOLD, 4)
    draw.ellipse(_ring(226), _PAINTS[colour(pocket)], GOLD, 10)
    draw.circle((_MIDDLE, _MIDDLE - 323), 24, WHITE)
    draw.polygon([(_MIDDLE - 34, 4), (_MIDDLE + 34, 4), (_MIDDLE, 62)], WHITE)
    paint.write(image, (_MIDDLE, _MIDDLE - 36), str(pocket), 230, WHITE)
    paint.write(
        image, (_MIDDLE, _MIDDLE + 122), say(term("roulette", colour(pocket))).upper(), 64, WHITE
    )
    return paint.png(image.reduce(2).quantize(128))
