"""A bingo card. It is redrawn on every tap, so it is pasted together from cached tiles."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.render import fitting, paint
from bot.render.paint import COLUMN_COLOURS, GOLD, INK, MUTED, NIGHT, PAPER, TINT, WHITE
from bot.render.pattern import paint_grid, title
from bot.render.quick_png import quick_png
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import FREE, Layout
from bot.rules.bingo.patterns import Pattern

# The width of the grid, and the least that a cell may have of it.
_NUMBERS_WIDTH, _PHRASES_WIDTH, _SMALLEST_CELL = 480, 840, 72
_MARGIN, _GAP, _HEADER, _FOOTER = 8, 3, 80, 72
_MOST_BYTES = 30_000  # for a card of numbers, which a phone fetches again after every tap


class Cell(NamedTuple):
    size: int
    number: int
    ground: paint.Colour
    daubed: bool
    phrase: str = ""
    place: str = ""  # a phrase's coordinates, which its button carries

    def paint(self, image: Image.Image, x: int, y: int) -> None:
        size, lit = self.size, self.ground == GOLD
        left, top, right, bottom = x + _GAP, y + _GAP, x + size - _GAP, y + size - _GAP
        middle = (x + size // 2, y + size // 2)
        paint.rounded(image, (left, top, right, bottom), 12, self.ground)
        if self.ground == TINT:  # a notch, so that the pattern does not rest on colour alone
            paint.disc(image, (right - 10, top + 10), 5, NIGHT)
        ink = NIGHT if lit else INK
        lettering = WHITE if self.daubed else NIGHT
        if self.number == FREE:
            paint.stamp(image, paint.BLOTS[0], middle, size * 45 // 100, ink)
            paint.stamp(image, paint.STAR, (middle[0], middle[1] - size // 8), size // 5, GOLD)
            paint.write(image, (middle[0], middle[1] + size // 6), "FREE", size * 23 // 100, WHITE)
        elif not self.phrase:
            if self.daubed:
                paint.stamp(image, paint.BLOTS[self.number % 5], middle, size * 45 // 100, ink)
            paint.write(image, middle, str(self.number), max(size * 48 // 100, 40), lettering)
        else:
            if self.daubed:
                paint.rounded(image, (left + 5, top + 5, right - 5, bottom - 5), 22, ink)
            paint.write(
                image, (left + 14, top + 21), self.place, 24, GOLD if self.daubed else MUTED, "lm"
            )
            mask = fitting.lettering(self.phrase, right - left - 18, bottom - top - 35)
            image.paste(lettering, (left + 9, top + 30), mask)


class Frame(NamedTuple):
    """Everything around the cells: the headings above, any blank squares, and the pattern below."""

    layout: Layout
    words: bool
    pattern: Pattern

    @property
    def across(self) -> int:
        return len(self.layout.ranges)

    @property
    def has_blanks(self) -> bool:
        return self.across > self.layout.columns

    @property
    def cell(self) -> int:
        return max(
            (_PHRASES_WIDTH if self.words else _NUMBERS_WIDTH) // self.across, _SMALLEST_CELL
        )

    def corner(self, row: int, column: int) -> tuple[int, int]:
        return _MARGIN + column * self.cell, _MARGIN + _HEADER + row * self.cell

    def _headings(self) -> list[str]:
        if self.words or self.layout.lettered:
            return list(self.layout.letters)
        if self.has_blanks:
            return [f"{self.layout.name.upper()} BINGO"]
        return [f"{balls[0]}–{balls[-1]}" for balls in self.layout.ranges]

    def paint(self) -> Image.Image:
        right, bottom = self.corner(self.layout.rows, self.across)
        image = Image.new("RGB", (right + _MARGIN, bottom + _FOOTER), NIGHT)
        headings = self._headings()
        width = (right - _MARGIN) // len(headings)
        for column, (heading, colour) in enumerate(zip(headings, COLUMN_COLOURS, strict=False)):
            x = _MARGIN + column * width
            box = (x + _GAP, _MARGIN + _GAP, x + width - _GAP, _MARGIN + _HEADER - _GAP)
            paint.rounded(image, box, 12, colour)
            middle = (x + width / 2, _MARGIN + _HEADER / 2 - 1)
            paint.write(image, middle, heading, 56 if len(heading) == 1 else 34, WHITE)
        for row, column in product(range(self.layout.rows * self.has_blanks), range(self.across)):
            x, y = self.corner(row, column)  # a number's tile covers its square
            box = (x + _GAP, y + _GAP, x + self.cell - _GAP, y + self.cell - _GAP)
            paint.rounded(image, box, 12, COLUMN_COLOURS[0])
        room = image.width - 100
        side = 60 // max(self.layout.rows, self.layout.columns)
        corner = (_MARGIN + _GAP, bottom + 36 - side * self.layout.rows // 2)
        paint_grid(image, corner, side, self.layout, self.pattern.shapes[0])
        paint.write_within(image, (84, bottom + 20), title(self.pattern), 28, GOLD, room, "lm")
        paint.write_within(image, (84, bottom + 50), self.pattern.about, 24, WHITE, room, "lm")
        return image


def placed(
    card: Card, marks: int, pattern: Pattern, phrases: Sequence[str] = (), lit: int = 0
) -> Iterator[tuple[Cell, int, int]]:
    """Each cell and where it goes."""
    layout = card.layout
    frame = Frame(layout, bool(phrases), pattern)
    size, wanted = frame.cell, pattern.shapes[0] if len(pattern.shapes) == 1 else 0
    for cell, number in enumerate(card.cells):
        ground = GOLD if lit >> cell & 1 else TINT if wanted >> cell & 1 else PAPER
        phrase = place = ""
        if phrases and number:
            phrase, place = phrases[number - 1], layout.cell_name(cell)
            phrase = phrase if paint.drawable(phrase) else f"see {place} in the list"
        row, column = layout.place(cell, number)
        x, y = _MARGIN + column * size, _MARGIN + _HEADER + row * size
        yield Cell(size, number, ground, bool(marks >> cell & 1), phrase, place), x, y


@cache
def _palette() -> Image.Image:
    """Each pair of colours that meet on a card, with a few steps between them for smooth edges."""
    pairs = [(NIGHT, c) for c in (PAPER, TINT, GOLD, WHITE, MUTED, *COLUMN_COLOURS)]
    pairs += [(INK, c) for c in (PAPER, TINT, GOLD)] + [(WHITE, c) for c in COLUMN_COLOURS]
    steps = [
        [a + (b - a) * i // 5 for a, b in zip(*p, strict=True)] for p in pairs for i in range(6)
    ]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in dict.fromkeys(map(tuple, steps)) for channel in colour])
    return image


def _indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@lru_cache(maxsize=1024)
def _tile(cell: Cell) -> Image.Image:
    image = Image.new("RGB", (cell.size, cell.size), NIGHT)
    cell.paint(image, 0, 0)
    return _indexed(image)


@cache
def _corner(ground: paint.Colour, daubed: bool, place: str) -> Image.Image:
    """A phrase's coordinates are kept apart, so that its tile serves in any cell."""
    return _tile(Cell(168, 1, ground, daubed, "-", place)).crop((0, 0, 64, 35))


@lru_cache(maxsize=16)
def _frame(frame: Frame) -> Image.Image:
    return _indexed(frame.paint())


def draw_card(
    card: Card, marks: int, pattern: Pattern, phrases: Sequence[str] = (), lit: int = 0
) -> bytes:
    """`marks` are the cells with ink on them, and `lit` those of a winning pattern."""
    image = _frame(Frame(card.layout, bool(phrases), pattern)).copy()
    for cell, x, y in placed(card, marks, pattern, phrases, lit):
        image.paste(_tile(cell._replace(place="") if cell.place else cell), (x, y))
        if cell.place:
            image.paste(_corner(cell.ground, cell.daubed, cell.place), (x, y))
    png = quick_png(image)
    return png if phrases or len(png) <= _MOST_BYTES else quick_png(image, tight=True)
