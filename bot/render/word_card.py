"""A card of phrases. Each phrase's lettering is kept, and serves in any cell and any colour."""

from collections.abc import Sequence

from PIL import Image

from bot.render import fitting, paint, palette
from bot.render.caches import kept
from bot.render.card import edges
from bot.render.frame import GAP, HEADER, Frame, free_square, ink_on, square
from bot.render.paint import GOLD, INK, NIGHT, WHITE, Colour
from bot.render.quick_png import band, quick_png, rows_of
from bot.rules.bingo.card import Card
from bot.rules.bingo.patterns import Pattern

_PALETTE = palette.as_bytes(palette.COLOURS)
# Where a cell's coordinates and its phrase go, from its edges.
_SIDE, _PLACE_TOP, _TOP, _BOTTOM = GAP + 8, GAP + 8, GAP + 30, GAP + 8


@kept(megabytes=2)
def _square(size: int, ground: Colour, daubed: bool, free: bool) -> Image.Image:
    image = (free_square if free else square)(size, ground)
    if daubed and not free:
        paint.rounded(image, (GAP + 4, GAP + 4, size - GAP - 4, size - GAP - 4), 12, ink_on(ground))
    return palette.indexed(image)


def _letter(
    image: Image.Image, at: tuple[int, int], mask: Image.Image, ground: Colour, ink: Colour
) -> None:
    image.paste(mask.point(palette.blend(ground, ink)), at)


def draw_word_card(
    card: Card, marks: int, pattern: Pattern, phrases: Sequence[str], lit: int = 0
) -> bytes:
    layout = card.layout
    frame = Frame(layout, True, pattern)
    size, (header, footer) = frame.cell, edges(frame)
    grid = Image.new("L", (frame.size[0], layout.rows * size))
    for cell, (number, ground) in enumerate(zip(card.cells, frame.grounds(lit), strict=True)):
        x, y = frame.corner(*layout.place(cell, number))
        y, daubed, place = y - HEADER, bool(marks >> cell & 1), layout.cell_name(cell)
        grid.paste(_square(size, ground, daubed, not number), (x, y))
        if not number:
            continue
        phrase = (
            phrases[number - 1]
            if paint.drawable(phrases[number - 1])
            else f"see {place} in the list"
        )
        behind = ink_on(ground) if daubed else ground
        name = fitting.lettering(place, 30, 24, 22)
        _letter(grid, (x + _SIDE + 2, y + _PLACE_TOP), name, behind, GOLD if daubed else INK)
        mask = fitting.lettering(phrase, size - 2 * _SIDE, size - _TOP - _BOTTOM, size // 4)
        _letter(grid, (x + _SIDE, y + _TOP), mask, behind, WHITE if daubed else NIGHT)
    return quick_png(frame.size, _PALETTE, (header, band(rows_of(grid)), footer))
