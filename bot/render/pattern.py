"""Draw pictures of patterns."""

from functools import lru_cache

from PIL import Image

from bot.language import _, say
from bot.render import paint
from bot.render.caches import per_language
from bot.render.paint import COLUMN_COLOURS, GOLD, MUTED, NIGHT, WHITE
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.patterns import Pattern
from bot.rules.message import captioned

_WIDTH = 640
_TOP = 112
_PANEL = 244
_PER_ROW = 3


def title(pattern: Pattern) -> str:
    # The message always gives the name, so a picture can do without one that it cannot draw.
    name = say(pattern.title) if paint.drawable(pattern.name) else _("this pattern")
    return name[0].upper() + name[1:]


def paint_grid(
    image: Image.Image, corner: tuple[int, int], cell: int, layout: Layout, shape: int
) -> None:
    side = cell - max(cell // 8, 2)
    square = Image.new("L", (side, side))
    paint.rounded(square, (0, 0, side, side), side // 5, 255)
    for index in range(layout.cells):
        row, column = divmod(index, layout.columns)
        x, y = corner[0] + column * cell, corner[1] + row * cell
        image.paste(GOLD if shape >> index & 1 else MUTED, (x, y), square)
        if index == layout.free and cell > 20:
            paint.stamp(image, paint.STAR, (x + side / 2, y + side / 2), side * 2 // 5, NIGHT)


def _examples(pattern: Pattern) -> list[int]:
    shapes = pattern.shapes
    return list(dict.fromkeys((shapes[0], shapes[len(shapes) // 2], shapes[-1])))


@per_language(lru_cache(maxsize=32))
def draw_stages(layout: Layout, stages: tuple[Pattern, ...]) -> bytes:
    """Draw each stage in order or, for a game of one stage, a few ways to win it."""
    if len(stages) == 1:
        panels = [(shape, "") for shape in _examples(stages[0])]
    else:
        panels = [(p.shapes[0], f"{n}. {title(p)}") for n, p in enumerate(stages, 1)]
    rows = [panels[start : start + _PER_ROW] for start in range(0, len(panels), _PER_ROW)]
    image = Image.new("RGB", (_WIDTH, _TOP + _PANEL * len(rows)), NIGHT)
    for column, (letter, colour) in enumerate(zip("BINGO", COLUMN_COLOURS, strict=True)):
        centre = (_WIDTH / 2 + (column - 2) * 88, 54)
        paint.disc(image, centre, 39, WHITE)
        paint.disc(image, centre, 35, colour)
        paint.write(image, (centre[0], centre[1] - 1), letter, 44, WHITE)
    for row, group in enumerate(rows):
        top = _TOP + row * _PANEL
        for column, (shape, caption) in enumerate(group):
            middle = _WIDTH // 2 + (2 * column + 1 - len(group)) * 104
            side = 180 // layout.columns
            corner = (middle - 88, top + 90 - side * layout.rows // 2)
            paint_grid(image, corner, side, layout, shape)
            paint.write_within(image, (middle, top + 206), caption, 30, WHITE, 196, "mm")
    if len(stages) == 1:
        caption = say(captioned(title(stages[0]), stages[0].caption))
        paint.write_within(image, (_WIDTH / 2, _TOP + 208), caption, 30, WHITE, _WIDTH - 24, "mm")
    return paint.png(image)
