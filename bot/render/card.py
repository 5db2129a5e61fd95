"""Draw a card of numbers. It is redrawn on every tap, so it is joined from cached tiles."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, repeat

from PIL import Image

from bot.render import paint, palette
from bot.render.caches import per_language, sized_cache
from bot.render.frame import BANNER, MARGIN, Frame, banner, free_square, free_word, ink_on, square
from bot.render.paint import COLUMN_COLOURS, NIGHT, WHITE, Colour
from bot.render.quick_png import Band, band, quick_png, rows_of
from bot.rules.bingo.card import Card
from bot.rules.bingo.patterns import Pattern

_PALETTE = palette.as_bytes(palette.COLOURS)

# Its column, its number (the word for free, or None for a blank), its ground, and its daub.
Tile = tuple[int, int | str | None, Colour, int]


def _digits(size: int) -> int:
    return max(size * 48 // 100, 40)


def paint_tile(
    size: int, column: int, number: int | str | None, ground: Colour, daubed: int
) -> Image.Image:
    if isinstance(number, str):
        return free_square(size, ground, number)
    image, middle = square(size, ground), (size // 2, size // 2)
    if number is not None:
        if daubed:
            paint.stamp(image, paint.BLOTS[column % 5], middle, size * 45 // 100, ink_on(ground))
        paint.write(image, middle, str(number), _digits(size), WHITE if daubed else NIGHT)
    return image


def tiles(frame: Frame, card: Card, marks: int, lit: int = 0) -> list[list[Tile]]:
    """Return the card's tiles, row by row."""
    layout = card.layout
    blanks: list[Tile] = [(0, None, COLUMN_COLOURS[0], 0)] * frame.across
    rows = [blanks.copy() for _ in range(layout.rows)]
    for cell, (number, ground) in enumerate(zip(card.cells, frame.grounds(lit), strict=True)):
        row, column = layout.place(cell, number)
        rows[row][column] = column, number or free_word(), ground, marks >> cell & 1
    return rows


@cache
def _middle(size: int) -> slice:
    """Return the lines of a tile that its number can touch."""
    _, top, _, bottom = paint.font(_digits(size)).getbbox("0123456789", anchor="mm")
    return slice(size // 2 + int(top) - 1, size // 2 + int(bottom) + 1)


def _lines(size: int, tile: Tile) -> list[bytes]:
    pixels = palette.indexed(paint_tile(size, *tile)).tobytes()
    return [pixels[start : start + size] for start in range(0, len(pixels), size)]


def _side_by_side(columns: Iterable[Sequence[bytes]]) -> bytes:
    left, right = repeat(bytes(MARGIN + 1)), repeat(bytes(MARGIN))  # with each line's filter
    return b"".join(chain.from_iterable(zip(left, *columns, right, strict=False)))


@cache  # there are only so many: every tile of every layout comes to 10 MB
def _middle_lines(size: int, tile: Tile) -> list[bytes]:
    return _lines(size, tile)[_middle(size)]


@sized_cache(megabytes=3)
def _rim_lines(size: int, tile: Tile) -> tuple[bytes, ...]:
    return tuple(_lines(size, tile))


@lru_cache(maxsize=1024)  # of about 3 KB each
def _rims(size: int, row: tuple[Tile, ...]) -> tuple[Band, Band]:
    """Return the bands above and below a row's numbers, which do not depend on the numbers."""
    columns, middle = [_rim_lines(size, tile) for tile in row], _middle(size)
    above = _side_by_side(lines[: middle.start] for lines in columns)
    below = _side_by_side(lines[middle.stop :] for lines in columns)
    return band(above, tight=True), band(below, tight=True)


@per_language(sized_cache(megabytes=1))
def _edges(frame: Frame) -> tuple[Band, Band]:
    """Return the header and the footer."""
    top, bottom = (rows_of(palette.indexed(part)) for part in (frame.header(), frame.footer()))
    return band(top, tight=True), band(bottom, tight=True)


def draw_card(card: Card, marks: int, pattern: Pattern, lit: int = 0, name: str = "") -> bytes:
    """Draw a card. `marks` are the daubed cells, and `lit` those of a winning pattern."""
    frame = Frame(card.layout, False, pattern)
    size, (header, footer) = frame.cell, _edges(frame)
    bands = [header]
    for row in tiles(frame, card, marks, lit):
        blank = [(c, 1 if isinstance(n, int) else n, ground, ink) for c, n, ground, ink in row]
        above, below = _rims(size, tuple(blank))
        bands += above, band(_side_by_side([_middle_lines(size, tile) for tile in row])), below
    return card_png(frame, _PALETTE, [*bands, footer], name)


def card_png(frame: Frame, colours: bytes, bands: list[Band], name: str) -> bytes:
    width, height = frame.size
    above = [band(rows_of(palette.indexed(banner(width, name))))] if name else []
    return quick_png((width, height + BANNER * bool(name)), colours, [*above, *bands])
