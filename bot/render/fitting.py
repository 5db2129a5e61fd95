"""Wrapping a phrase to fit a cell.

Measuring and drawing whole lines is slow, so each letter is measured and drawn once.
"""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render import paint
from bot.render.caches import kept

# Few enough that a card's cells share their letters.
_SIZES = (70, 56, 40, 34, 28, 24, 22, 20, 18, 16, 14, 12, 10)
# Below this size, breaking a long word reads better than shrinking it further.
_SMALLEST_UNBROKEN = 16
_LEADING = 1.12
_BASELINE = 0.84  # of a line's height, from its top


# Opening a face at a new size takes 30 ms, so there is one, opened at the start and scaled down.
_DRAWN_AT = 72
_FACE = paint.font(_DRAWN_AT, 650, 75)
_FACE.getlength("a")


@lru_cache(maxsize=10_000)
def _reach(character: str) -> tuple[int, int]:
    """From the left of its ink or its origin, to the right of its ink or its advance."""
    left, _, right, _ = _FACE.getbbox(character, anchor="ls")
    return min(int(left), 0), max(int(right), 1)


@lru_cache(maxsize=20_000)
def _width(character: str, size: int) -> int:
    left, right = _reach(character)
    return max(round((right - left) * size / _DRAWN_AT), 1)


@kept(megabytes=2)
def _large(character: str) -> Image.Image:
    """On its side, two ems tall, with the baseline half an em from the bottom."""
    left, right = _reach(character)
    mask = Image.new("L", (right - left, 2 * _DRAWN_AT))
    ImageDraw.Draw(mask).text((-left, _DRAWN_AT * 3 // 2), character, 255, _FACE, "ls")
    return mask.transpose(Image.Transpose.TRANSPOSE)


@kept(megabytes=2)
def _columns(character: str, size: int) -> bytes:
    """Column by column, so that joining the bytes sets letters side by side."""
    return (
        _large(character)
        .resize((2 * size, _width(character, size)), Image.Resampling.BOX)
        .tobytes()
    )


def _line(text: str, size: int) -> Image.Image:
    letters = {character: _columns(character, size) for character in set(text)}
    columns = b"".join([letters[character] for character in text])
    image = Image.frombytes("L", (2 * size, len(columns) // (2 * size)), columns)
    return image.transpose(Image.Transpose.TRANSPOSE)


def width_of(text: str, size: int) -> int:
    return sum([_width(character, size) for character in text])


def _pieces(word: str, size: int, width: int) -> list[str]:
    if width_of(word, size) <= width:
        return [word]
    cut = 1
    while width_of(word[: cut + 1] + "-", size) <= width:
        cut += 1
    return [word[:cut].removesuffix("-") + "-", *_pieces(word[cut:], size, width)]


def _wrap(words: list[str], size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fit(text: str, width: int, height: int, largest: int) -> tuple[list[str], int]:
    """The lines, and the largest size at which they fit."""
    length = width_of(text, _DRAWN_AT) / _DRAWN_AT
    sizes = [s for s in _SIZES if s <= largest and length * s * s * _LEADING <= width * height]
    for size in sizes or _SIZES[-1:]:
        words = text.split()
        if size < _SMALLEST_UNBROKEN:
            words = [piece for word in words for piece in _pieces(word, size, width)]
        lines = _wrap(words, size, width)
        tall = len(lines) * size * _LEADING
        if tall <= height and all(width_of(line, size) <= width for line in lines):
            break
    return lines, size


@kept(megabytes=32)
def lettering(text: str, width: int, height: int, largest: int) -> Image.Image:
    """The phrase as a mask, in the middle of a box of this size."""
    mask = Image.new("L", (width, height))
    lines, size = fit(text, width, height, largest)
    step = size * _LEADING
    for row, line in enumerate(lines):
        drawn = _line(line, size)
        baseline = round((height - step * len(lines)) / 2 + (row + _BASELINE) * step)
        mask.paste(255, ((width - drawn.width) // 2, baseline - size * 3 // 2), drawn)
    return mask


def write(
    image: Image.Image,
    at: paint.Point,
    text: str,
    size: int,
    colour: paint.Colour,
    anchor: str = "mm",
) -> None:
    """`paint.write` in this lettering, on one line."""
    size = next(each for each in _SIZES if each <= size)
    mask = lettering(text, width_of(text, size) + 2, 2 * size, size)
    left = at[0] - mask.width // 2 if anchor == "mm" else at[0]
    image.paste(colour, (round(left), round(at[1]) - size), mask)
