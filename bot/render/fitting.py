"""Wrapping a phrase to fit a cell."""

from PIL import Image, ImageDraw, ImageFont

from bot.render import paint

_SIZES = (40, 36, 33, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8)
# Below this size, breaking a long word reads better than shrinking it further.
_SMALLEST_UNBROKEN = 22
_LEADING = 1.12
_NARROW = 75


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
    for size in _SIZES:
        face, words = paint.font(size, 650, _NARROW), text.split()
        if size < _SMALLEST_UNBROKEN:
            words = [piece for word in words for piece in _pieces(word, face, width)]
        lines = _wrap(words, face, width)
        if len(lines) * size * _LEADING <= height and max(map(face.getlength, lines)) <= width:
            break
    return lines, face


def write_phrase(image: Image.Image, box: paint.Box, text: str, colour: paint.Colour) -> None:
    left, top, right, bottom = box
    lines, face = fit(text, right - left, bottom - top)
    step = face.size * _LEADING
    first = (top + bottom - step * (len(lines) - 1)) / 2
    draw = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        draw.text(((left + right) / 2, first + row * step), line, colour, face, "mm")
