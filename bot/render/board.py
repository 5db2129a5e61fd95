"""The board of all 75 numbers."""

from functools import lru_cache

from PIL import Image

from bot.render import paint
from bot.render.paint import COLUMN_COLOURS, GOLD, NIGHT, PAPER, WHITE
from bot.rules.bingo import COLUMNS, LETTERS

_CELL, _MARGIN, _BAND = 64, 12, 138
_UNCALLED = (140, 137, 168)


@lru_cache(maxsize=16)
def draw_board(called: tuple[int, ...]) -> bytes:
    """Two rows to a letter, since fifteen across would be too small on a phone."""
    image = Image.new("RGB", (8 * _CELL + 2 * _MARGIN, 5 * _BAND + _MARGIN + 2), NIGHT)
    for band, numbers in enumerate(COLUMNS):
        top = _MARGIN + band * _BAND
        letter_box = (_MARGIN + 2, top + 2, _MARGIN + _CELL - 2, top + _CELL - 2)
        paint.rounded(image, letter_box, 10, COLUMN_COLOURS[band])
        paint.write(image, (_MARGIN + _CELL / 2, top + _CELL / 2), LETTERS[band], 42, WHITE)
        for place, number in enumerate(numbers, 1):
            centre = (_MARGIN + (place % 8 + 0.5) * _CELL, top + (place // 8 + 0.5) * _CELL)
            if number in called[-1:]:
                x, y = int(centre[0]), int(centre[1])
                paint.rounded(image, (x - 31, y - 31, x + 31, y + 31), 8, GOLD)
            elif number in called:
                paint.disc(image, centre, 29, PAPER)
            paint.write(image, centre, str(number), 30, NIGHT if number in called else _UNCALLED)
    return paint.png(image)
