"""Wrap a phrase to fit a cell.

Measuring and drawing whole lines is slow, so lines are joined from pieces that are drawn once.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.render import direction, paint
from bot.render.caches import sized_cache
from bot.render.fonts import DRAWN_AT, Script
from bot.render.pieces import Piece, ems, large, pieces

# Few enough that a card's cells share their letters.
_SIZES = (70, 56, 40, 34, 28, 24, 22, 20, 18, 16, 14, 12, 10)
# Below this size, breaking a long word reads better than shrinking it further.
_SMALLEST_UNBROKEN = 14
_LARGEST_BROKEN = 24
_MAX_FILL = 0.9  # lines never fill more of their box, so sizes that would are not tried
_BASELINE = 0.8  # of a line's height, from its top
_TALL = {Script.ARABIC, Script.DEVANAGARI, Script.THAI}
_UNSPACED = {Script.CHINESE, Script.JAPANESE}
_LEFTWARD = {Script.ARABIC, Script.HEBREW}
_NEVER_FIRST = "、。，．！？：；）」』】》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?)"
_NEVER_LAST = "（「『【《("
_SPACE = Piece(" ")
_HYPHEN = Piece("-")

Line = list[Piece]


class Emoji(NamedTuple):
    """This says where an emoji's picture goes."""

    text: str
    x: int
    y: int
    side: int


class _PieceCache(dict[Piece, bytes]):
    """This caches each piece's pixels by column, so that joined bytes set pieces side by side."""

    max_bytes = 300_000

    def __init__(self, size: int) -> None:
        self.size, self.bytes_used = size, 0

    def __missing__(self, piece: Piece) -> bytes:
        if self.bytes_used > self.max_bytes:
            self.bytes_used = 0
            self.clear()
        drawn = large(piece)
        width = max(round(drawn.height * self.size / DRAWN_AT), 1)
        self[piece] = columns = drawn.resize((2 * self.size, width), Image.Resampling.BOX).tobytes()
        self.bytes_used += len(columns)
        return columns

    def join(self, line: Sequence[Piece]) -> bytes:
        return b"".join(map(self.__getitem__, line))


_CACHES = {size: _PieceCache(size) for size in _SIZES}


def keep_pieces(megabytes: int) -> None:
    """Keep this much of each size, in a process that has thousands of different letters to draw."""
    _PieceCache.max_bytes = megabytes * 1_000_000


def width_of(line: Sequence[Piece], size: int) -> int:
    return len(_CACHES[size].join(line)) // (2 * size)


def _words(phrase: Line) -> list[Line]:
    """Split a phrase where a line may break. Each word keeps the space before it."""
    breaks = [
        n
        for n, (last, piece) in enumerate(pairwise(phrase), 1)
        if piece.text == " " or ((piece.script or last.script) and _may_break(last, piece))
    ]
    words = (phrase[start:end] for start, end in pairwise([0, *breaks, len(phrase)]))
    return [word for word in words if word not in ([], [_SPACE])]


def _may_break(last: Piece, piece: Piece) -> bool:
    unspaced = {
        last.script,
        piece.script,
    } & _UNSPACED or last.script is piece.script is Script.EMOJI
    held = last == _SPACE or piece.text in _NEVER_FIRST or last.text in _NEVER_LAST
    return bool(unspaced) and not held


def _split_word(word: Line, size: int, width: int) -> Iterator[Line]:
    """Split a word that is too long for any line."""
    while len(word) > 2 and width_of(word, size) > width:
        hyphen = [_HYPHEN] if word[-1].script is Script.LATIN else []
        fitting = (n for n in range(2, len(word)) if width_of(word[: n + 1] + hyphen, size) > width)
        cut = next(fitting, len(word) - 1)
        yield word[:cut] + (hyphen if word[cut - 1] != _HYPHEN else [])
        word = word[cut:]
    yield word


def _wrap(words: list[Line], size: int, width: int) -> tuple[list[Line], int]:
    """Return the wrapped lines, and the width of the widest."""
    lines: list[Line] = []
    used = widest = 0
    for word in words:
        length = width_of(word, size)
        if lines and used + length <= width:
            lines[-1] += word
            used += length
        else:
            spaced = word[0] == _SPACE
            lines.append(word[1:] if spaced else word.copy())
            used = length - width_of([_SPACE], size) if spaced else length
        widest = max(widest, used)
    return lines, widest


def _leading(scripts: set[Script]) -> float:
    return 1.35 if scripts & _TALL else 1.12


def fit(phrase: Line, width: int, height: int, largest: int) -> tuple[list[Line], int]:
    """Return the wrapped lines, and the largest size at which they fit."""
    scripts = {piece.script for piece in set(phrase)}
    area = sum(map(ems, phrase)) * (leading := _leading(scripts)) / _MAX_FILL
    words = _words(phrase)
    # Thai puts no spaces between its words, so it has to break somewhere at any size.
    thai = Script.THAI in scripts
    long = [w for w in words if thai or (len(w) > 12 and width_of(w, _SMALLEST_UNBROKEN) > width)]
    sizes = [s for s in _SIZES if s <= largest and area * s * s <= width * height]
    for size in sizes or _SIZES[-1:]:
        parts = words
        if size < _SMALLEST_UNBROKEN or (long and (thai or size <= _LARGEST_BROKEN)):
            breaks = words if size < _SMALLEST_UNBROKEN else long
            parts = [
                p for w in words for p in (_split_word(w, size, width) if w in breaks else [w])
            ]
        lines, widest = _wrap(parts, size, width)
        if len(lines) * size * leading <= height and widest <= width:
            break
    return lines, size


def draw_lettering(
    text: str, width: int, height: int, largest: int
) -> tuple[Image.Image, tuple[Emoji, ...]]:
    """Return a mask of the phrase, centred in a box of this size, and the places of its emoji."""
    mask, phrase, emoji = Image.new("L", (height, width)), pieces(text), []
    lines, size = fit(phrase, width, height, largest)
    scripts = {piece.script for piece in set(phrase)}
    step = size * _leading(scripts)
    if scripts & _LEFTWARD:
        lines = direction.from_left_to_right(lines)
    for row, line in enumerate(lines):
        columns = _CACHES[size].join(line)
        drawn = Image.frombuffer("L", (2 * size, len(columns) // (2 * size)), columns)
        if drawn.height > width:  # one joined-up word, which cannot be broken
            drawn = drawn.resize((drawn.width, width))
        left = (width - drawn.height) // 2
        baseline = round((height - step * len(lines)) / 2 + (row + _BASELINE) * step)
        mask.paste(255, (baseline - size * 3 // 2, left), drawn)
        emoji += [
            Emoji(
                piece.text,
                left + width_of(line[:n], size),
                baseline - size * 19 // 20,
                size * 6 // 5,
            )
            for n, piece in enumerate(line if Script.EMOJI in scripts else ())
            if piece.script is Script.EMOJI
        ]
    return mask.transpose(Image.Transpose.TRANSPOSE), tuple(emoji)


def write(
    image: Image.Image,
    at: paint.Point,
    text: str,
    size: int,
    colour: paint.Colour,
    anchor: str = "mm",
) -> None:
    """Write one line as `paint.write` does, but in any script."""
    size = next(each for each in _SIZES if each <= size)
    mask, _ = lettering(text, width_of(pieces(text), size) + 2, 2 * size, size)
    left = at[0] - mask.width // 2 if anchor == "mm" else at[0]
    image.paste(colour, (round(left), round(at[1]) - size), mask)


lettering = sized_cache(megabytes=32)(draw_lettering)
