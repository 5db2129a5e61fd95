"""Draw the board of every number."""

from functools import lru_cache

from PIL import Image

from bot.render import paint
from bot.render.paint import COLUMN_COLOURS, GOLD, NIGHT, PAPER, WHITE
from bot.rules.bingo.layouts import Layout

_CELL = 64
_COLUMN = 100
_ROW = 42
_MARGIN = 12
_UNCALLED = (140, 137, 168)

Places = dict[int, tuple[int, int]]  # the middle of each number


def _under_letters(layout: Layout) -> tuple[Image.Image, Places]:
    """Give each letter one column, as on a card."""
    height = _CELL + len(layout.ranges[0]) * _ROW
    size = len(layout.ranges) * _COLUMN + 2 * _MARGIN, height + 2 * _MARGIN
    image, places = Image.new("RGB", size, NIGHT), {}
    for column, numbers in enumerate(layout.ranges):
        left = _MARGIN + column * _COLUMN
        x, box = left + _COLUMN // 2, (left + 3, _MARGIN, left + _COLUMN - 3, _CELL + 2)
        paint.rounded(image, box, 10, COLUMN_COLOURS[column])
        paint.write(image, (x, (_MARGIN + _CELL) / 2), layout.letters[column], 42, WHITE)
        for row, number in enumerate(numbers):
            places[number] = x, _MARGIN + _CELL + row * _ROW + _ROW // 2
    return image, places


def _in_tens(layout: Layout) -> tuple[Image.Image, Places]:
    size = 10 * _CELL + 2 * _MARGIN, layout.balls // 10 * _CELL + 2 * _MARGIN
    first = _MARGIN + _CELL // 2
    places = {n + 1: (first + n % 10 * _CELL, first + n // 10 * _CELL) for n in range(layout.balls)}
    return Image.new("RGB", size, NIGHT), places


@lru_cache(maxsize=16)
def draw_board(layout: Layout, called: tuple[int, ...]) -> bytes:
    """Draw each call as a ball. The latest is gold, with a ring so that colour is not all."""
    image, places = _under_letters(layout) if layout.lettered else _in_tens(layout)
    radius, digits = (20, 26) if layout.lettered else (27, 30)
    for number in called[:-1]:
        paint.disc(image, places[number], radius, PAPER)
    for number in called[-1:]:
        for more, colour in ((7, GOLD), (3, NIGHT), (0, GOLD)):
            paint.disc(image, places[number], radius + more, colour)
    for number, middle in places.items():
        paint.write(image, middle, str(number), digits, NIGHT if number in called else _UNCALLED)
    return paint.png(image)
