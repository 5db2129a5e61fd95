"""Wrapping a phrase to fit a cell."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.render import paint

_SIZES = (40, 36, 33, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8)
# Below this size, breaking a long word reads better than shrinking it further.
_SMALLEST_UNBROKEN = 22
_LEADING = 1.12
_NARROW = 75
_OVERHANG = 4  # room for accents and tails


def _pieces(word: str, face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    if face.getlength(word) <= width:
        return [word]
    cut = max(
        n for n in range(1, len(word) + 1) if n == 1 or face.getlength(word[:n] + "-") <= width
    )
    if cut == len(word):
        return [word]
    return [word[:cut].removesuffix("-") + "-", *_pieces(word[cut:], face, width)]


def _wrap(words: list[str], face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def fit(text: str, width: int, height: int) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """The lines, in the largest lettering that fits."""
    # Measuring is slow, so sizes at which the letters would more than fill the box are not tried.
    length = paint.font(_SIZES[0], 650, _NARROW).getlength(text) / _SIZES[0]
    for size in [s for s in _SIZES if length * s * s * _LEADING <= width * height] or _SIZES[-1:]:
        face, words = paint.font(size, 650, _NARROW), text.split()
        if size < _SMALLEST_UNBROKEN:
            words = [piece for word in words for piece in _pieces(word, face, width)]
        lines = _wrap(words, face, width)
        if len(lines) * size * _LEADING <= height and max(map(face.getlength, lines)) <= width:
            break
    return lines, face


@lru_cache(maxsize=1024)
def lettering(text: str, width: int, height: int) -> Image.Image:
    """The phrase as a mask, in the middle of a box of this size."""
    mask = Image.new("L", (width, height))
    lines, face = fit(text, width, height - 2 * _OVERHANG)
    step = face.size * _LEADING
    first = (height - step * (len(lines) - 1)) / 2
    for row, line in enumerate(lines):
        ImageDraw.Draw(mask).text((width / 2, first + row * step), line, 255, face, "mm")
    return mask
