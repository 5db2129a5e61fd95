"""Draw what every card has: its headings, the pattern below, and each cell's background."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.language import _, say
from bot.render import fitting, paint
from bot.render.paint import COLUMN_COLOURS, GOLD, INK, NIGHT, PAPER, TINT, WHITE, Colour
from bot.render.pattern import paint_grid, title
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.patterns import Pattern

MARGIN = 8
GAP = 3
HEADER = 88
FOOTER = 72
BANNER = 72
# These are the widths of the two kinds of grid, and the least that a cell may have.
_NUMBERS_WIDTH = 480
_PHRASES_WIDTH = 840
_SMALLEST_CELL = 72


class Frame(NamedTuple):
    layout: Layout
    words: bool
    pattern: Pattern

    @property
    def across(self) -> int:
        return len(self.layout.ranges)

    @property
    def cell(self) -> int:
        return max(
            (_PHRASES_WIDTH if self.words else _NUMBERS_WIDTH) // self.across, _SMALLEST_CELL
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.across * self.cell + 2 * MARGIN, HEADER + self.layout.rows * self.cell + FOOTER

    def corner(self, row: int, column: int) -> tuple[int, int]:
        return MARGIN + column * self.cell, HEADER + row * self.cell

    def grounds(self, lit: int) -> Iterator[Colour]:
        """Return each cell's background: gold if it won, tinted if it is in the only shape."""
        wanted = self.pattern.shapes[0] if len(self.pattern.shapes) == 1 else 0
        for cell in range(self.layout.cells):
            yield GOLD if lit >> cell & 1 else TINT if wanted >> cell & 1 else PAPER

    def _write(
        self,
        image: Image.Image,
        at: paint.Point,
        text: str,
        size: int,
        colour: Colour,
        anchor: str = "mm",
    ) -> None:
        if self.words:
            fitting.write(image, at, text, size, colour, anchor)
        else:
            paint.write_within(image, at, text, size, colour, image.width - 100, anchor)

    def _headings(self) -> list[str]:
        if self.words or self.layout.lettered:
            return list(self.layout.letters)
        if self.across > self.layout.columns:
            return [_("{balls}-BALL BINGO", balls=self.layout.balls)]
        return [f"{balls[0]}–{balls[-1]}" for balls in self.layout.ranges]

    def header(self) -> Image.Image:
        image, headings = Image.new("RGB", (self.size[0], HEADER), NIGHT), self._headings()
        width = self.across * self.cell // len(headings)
        for column, (heading, colour) in enumerate(zip(headings, COLUMN_COLOURS, strict=False)):
            x = MARGIN + column * width
            paint.rounded(image, (x + GAP, MARGIN + GAP, x + width - GAP, HEADER - GAP), 12, colour)
            middle = (x + width / 2, (MARGIN + HEADER) / 2 - 1)
            self._write(image, middle, heading, 56 if len(heading) == 1 else 34, WHITE)
        return image

    def footer(self) -> Image.Image:
        image, layout = Image.new("RGB", (self.size[0], FOOTER), NIGHT), self.layout
        side = 60 // max(layout.rows, layout.columns)
        corner = (MARGIN + GAP, (FOOTER - side * layout.rows) // 2)
        paint_grid(image, corner, side, layout, self.pattern.shapes[0])
        self._write(image, (84, 20), title(self.pattern), 28, GOLD, "lm")
        self._write(image, (84, 50), say(self.pattern.caption), 24, WHITE, "lm")
        return image


def banner(width: int, text: str) -> Image.Image:
    """Draw a name across the top of a card."""
    image = Image.new("RGB", (width, BANNER), NIGHT)
    paint.rounded(image, (MARGIN + GAP, MARGIN, width - MARGIN - GAP, BANNER), 12, GOLD)
    mask, _ = fitting.lettering(text, width - 6 * MARGIN, BANNER - MARGIN, 40)
    image.paste(NIGHT, (3 * MARGIN, MARGIN), mask)
    return image


def ink_on(ground: Colour) -> Colour:
    return NIGHT if ground == GOLD else INK


def square(size: int, ground: Colour) -> Image.Image:
    """Draw an empty cell."""
    image = Image.new("RGB", (size, size), NIGHT)
    paint.rounded(image, (GAP, GAP, size - GAP, size - GAP), 12, ground)
    if ground == TINT:  # a notch, so that the pattern does not rest on colour alone
        paint.disc(image, (size - GAP - 10, GAP + 10), 5, NIGHT)
    return image


def free_word() -> str:
    return _("FREE")


def free_square(size: int, ground: Colour, word: str) -> Image.Image:
    image, middle = square(size, ground), size // 2
    paint.stamp(image, paint.BLOTS[0], (middle, middle), size * 45 // 100, ink_on(ground))
    paint.stamp(image, paint.STAR, (middle, middle - size // 8), size // 5, GOLD)
    fitting.write(image, (middle, middle + size // 6), word, size * 26 // 100, WHITE)
    return image
