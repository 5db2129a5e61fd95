"""Draw the board of every number."""

from functools import lru_cache
from itertools import cycle

from PIL import Image

from bot.render import paint
from bot.render.paint import COLUMN_COLOURS, GOLD, NIGHT, PAPER, WHITE
from bot.rules.bingo.layouts import Layout

_CELL = 64
_MARGIN = 12
_BETWEEN = 10
_UNCALLED = (140, 137, 168)


@lru_cache(maxsize=16)
def draw_board(layout: Layout, called: tuple[int, ...]) -> bytes:
    """Draw rows of ten, or two rows to a letter. Wider rows would be too small on a phone."""
    if layout.lettered:
        bands, across = layout.ranges, (len(layout.ranges[0]) + 2) // 2
    else:
        bands, across = tuple(range(n, n + 10) for n in range(1, layout.balls, 10)), 10
    depth = 2 * _CELL + _BETWEEN if layout.lettered else _CELL
    size = across * _CELL + 2 * _MARGIN, len(bands) * depth + 2 * _MARGIN
    image = Image.new("RGB", size, NIGHT)
    for band, (numbers, colour) in enumerate(zip(bands, cycle(COLUMN_COLOURS))):
        top = _MARGIN + band * depth
        if layout.lettered:
            box = (_MARGIN + 2, top + 2, _MARGIN + _CELL - 2, top + _CELL - 2)
            paint.rounded(image, box, 10, colour)
            middle = (_MARGIN + _CELL / 2, top + _CELL / 2)
            paint.write(image, middle, layout.letters[band], 42, WHITE)
        for place, number in enumerate(numbers, int(layout.lettered)):
            row, column = divmod(place, across)
            x, y = _MARGIN + column * _CELL + _CELL // 2, top + row * _CELL + _CELL // 2
            if number in called[-1:]:
                paint.rounded(image, (x - 31, y - 31, x + 31, y + 31), 8, GOLD)
            elif number in called:
                paint.disc(image, (x, y), 29, PAPER)
            paint.write(image, (x, y), str(number), 30, NIGHT if number in called else _UNCALLED)
    return paint.png(image)
