"""A bingo card. It is redrawn on every tap, so it is pasted together from cached tiles."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from bot.render import fitting, paint
from bot.render.paint import COLUMN_COLOURS, GOLD, INK, MUTED, NIGHT, PAPER, TINT, WHITE
from bot.render.pattern import paint_grid, title
from bot.render.quick_png import quick_png
from bot.rules.bingo import LETTERS
from bot.rules.card import FREE, Card, cell_name
from bot.rules.patterns import Pattern

NUMBER_CELL, PHRASE_CELL = 96, 168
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
                paint.stamp(image, paint.BLOTS[self.number % 5], middle, 43, ink)
            paint.write(image, middle, str(self.number), 46, lettering)
        else:
            if self.daubed:
                paint.rounded(image, (left + 5, top + 5, right - 5, bottom - 5), 22, ink)
            paint.write(
                image, (left + 14, top + 21), self.place, 24, GOLD if self.daubed else MUTED, "lm"
            )
            mask = fitting.lettering(self.phrase, right - left - 18, bottom - top - 35)
            image.paste(lettering, (left + 9, top + 30), mask)


class Frame(NamedTuple):
    """Everything around the cells: the letters above, and the pattern below."""

    cell: int
    pattern: Pattern

    @property
    def size(self) -> tuple[int, int]:
        return 5 * self.cell + 2 * _MARGIN, 5 * self.cell + _MARGIN + _HEADER + _FOOTER

    def paint(self) -> Image.Image:
        image = Image.new("RGB", self.size, NIGHT)
        for column, (letter, colour) in enumerate(zip(LETTERS, COLUMN_COLOURS, strict=True)):
            x = _MARGIN + column * self.cell
            box = (x + _GAP, _MARGIN + _GAP, x + self.cell - _GAP, _MARGIN + _HEADER - _GAP)
            paint.rounded(image, box, 12, colour)
            paint.write(image, (x + self.cell / 2, _MARGIN + _HEADER / 2 - 1), letter, 56, WHITE)
        top, room = image.height - _FOOTER + 6, image.width - 100
        paint_grid(image, (_MARGIN + _GAP, top), 12, self.pattern.shapes[0])
        paint.write_within(image, (84, top + 14), title(self.pattern), 28, GOLD, room, "lm")
        paint.write_within(image, (84, top + 44), self.pattern.about, 24, WHITE, room, "lm")
        return image


def layout(
    card: Card, marks: int, pattern: Pattern, phrases: Sequence[str] = (), lit: int = 0
) -> Iterator[tuple[Cell, int, int]]:
    """Each cell and where it goes."""
    size = PHRASE_CELL if phrases else NUMBER_CELL
    wanted = pattern.shapes[0] if len(pattern.shapes) == 1 else 0
    for cell, number in enumerate(card.cells):
        ground = GOLD if lit >> cell & 1 else TINT if wanted >> cell & 1 else PAPER
        phrase, place = (phrases[number - 1], cell_name(cell)) if phrases and number else ("", "")
        phrase = phrase if paint.drawable(phrase) else f"see {place} in the list"
        x, y = _MARGIN + cell % 5 * size, _MARGIN + _HEADER + cell // 5 * size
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
    return _tile(Cell(PHRASE_CELL, 1, ground, daubed, "-", place)).crop((0, 0, 64, 35))


@lru_cache(maxsize=16)
def _frame(frame: Frame) -> Image.Image:
    return _indexed(frame.paint())


def draw_card(
    card: Card, marks: int, pattern: Pattern, phrases: Sequence[str] = (), lit: int = 0
) -> bytes:
    """`marks` are the cells with ink on them, and `lit` those of a winning pattern."""
    image = _frame(Frame(PHRASE_CELL if phrases else NUMBER_CELL, pattern)).copy()
    for cell, x, y in layout(card, marks, pattern, phrases, lit):
        image.paste(_tile(cell._replace(place="") if cell.place else cell), (x, y))
        if cell.place:
            image.paste(_corner(cell.ground, cell.daubed, cell.place), (x, y))
    png = quick_png(image)
    return png if phrases or len(png) <= _MOST_BYTES else quick_png(image, tight=True)
