"""Draw the dice and the coin."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.language import say
from bot.render import paint
from bot.render.caches import per_language
from bot.render.paint import FELT, GOLD, NIGHT, PAPER
from bot.rules.message import term

_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_SHADOW = (8, 56, 38)
_BRONZE = (150, 98, 8)
_SILVER = (222, 227, 235)
_STEEL = (84, 94, 112)
_WIDTH = 520
_LABEL = 30  # the height of the line under a die that says which kind it is


def paint_die(image: Image.Image, x: int, y: int, size: int, face: int, pips: bool = True) -> None:
    drop = size // 16
    paint.rounded(image, (x + drop, y + drop, x + size + drop, y + size + drop), size // 6, _SHADOW)
    paint.rounded(image, (x, y, x + size, y + size), size // 6, PAPER)
    if not pips:
        middle = (x + size / 2, y + size / 2)
        paint.write_within(image, middle, str(face), size * 6 // 10, NIGHT, size * 8 // 10, "mm")
        return
    for spot in map(int, _PIPS.get(face, "")):
        centre = (x + size * (1 + spot % 3) / 4, y + size * (1 + spot // 3) / 4)
        paint.disc(image, centre, size // 11, NIGHT)


def draw_dice(faces: Sequence[int], sides: int | Sequence[int]) -> bytes:
    """Draw dice that all have `sides` sides, or each its own. A mixed roll's dice are labelled."""
    kinds = [sides] * len(faces) if isinstance(sides, int) else sides
    dice, label = list(zip(faces, kinds, strict=True)), _LABEL if len(set(kinds)) > 1 else 0
    size = 180 if len(faces) <= 2 else 130 if len(faces) == 3 else 80
    step = size * 6 // 5
    rows = [dice[start : start + 5] for start in range(0, len(faces), 5)]
    image = Image.new("RGB", (_WIDTH, len(rows) * (step + label) + 64), FELT)
    for row, group in enumerate(rows):
        left = (_WIDTH - len(group) * step + step - size) // 2
        for column, (face, kind) in enumerate(group):
            x, y = left + column * step, 32 + row * (step + label) + (step - size) // 2
            paint_die(image, x, y, size, face, pips=kind <= 6)
            if label:
                under = (x + size / 2, y + size * 17 / 16 + label * 0.6)
                paint.write(image, under, f"d{kind}", 24, PAPER)
    return paint.png(image)


@per_language(cache)
def draw_coin(side: str) -> bytes:
    image = Image.new("RGB", (_WIDTH, 300), FELT)
    metal, relief = (GOLD, _BRONZE) if side == "heads" else (_SILVER, _STEEL)
    x, y = _WIDTH // 2, 146
    paint.disc(image, (x + 8, y + 10), 128, _SHADOW)
    for radius, colour in ((128, relief), (123, metal), (110, relief), (107, metal)):
        paint.disc(image, (x, y), radius, colour)
    if side == "heads":
        paint.disc(image, (x, y - 56), 27, relief)
        paint.rounded(image, (x - 46, y - 26, x + 46, y + 16), 20, relief)
    else:
        paint.stamp(image, paint.STAR, (x, y - 28), 56, relief)
    paint.write(image, (x, y + 48), say(term("coin", side)).upper(), 40, relief)
    return paint.png(image)
