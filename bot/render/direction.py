"""Put right-to-left text in the order in which it is drawn, with python-bidi."""

import unicodedata
from collections.abc import Sequence

from bidi import get_base_level, get_display  # type: ignore[import-untyped]
from bidi.mirror import MIRRORED  # type: ignore[import-untyped]

from bot.render.fonts import Script
from bot.render.pieces import Piece

# The library reorders characters, and we draw pieces. So each piece goes in as one character and
# a label of two tag characters, which the algorithm moves with it but otherwise ignores.
_TAGS = [chr(code) for code in range(0xE0020, 0xE0080)]
_NEUTRAL = "*"
_ORDINARY = {"L", "R", "AL", "EN", "AN", "ES", "ET", "CS", "WS", "ON"}


def _token(piece: Piece, number: int) -> str:
    first = piece.text[0]
    if piece.script is Script.EMOJI or unicodedata.bidirectional(first) not in _ORDINARY:
        first = _NEUTRAL
    return first + "".join(_TAGS[digit] for digit in divmod(number, len(_TAGS)))


def from_left_to_right(lines: Sequence[Sequence[Piece]]) -> list[list[Piece]]:
    """Reorder each line of a phrase. Numbers and brackets depend on the lines around them."""
    phrase = [(row, piece) for row, line in enumerate(lines) for piece in (*line, None)]
    tokens = {_token(piece or Piece(" "), n): (row, piece) for n, (row, piece) in enumerate(phrase)}
    text = "".join(tokens)
    # Without a closing mark, the last label would count as trailing space and leave its piece.
    mark = "\N{RIGHT-TO-LEFT MARK}" if get_base_level(text) else "\N{LEFT-TO-RIGHT MARK}"
    shown = str(get_display(text + mark)).strip(mark)
    ordered: list[list[Piece]] = [[] for _ in lines]
    for start in range(0, len(shown), 3):
        token = shown[start : start + 3]
        leftward = token not in tokens
        row, piece = tokens[token[::-1] if leftward else token]
        if piece:
            mirrored = piece._replace(text=MIRRORED.get(piece.text, piece.text))
            ordered[row].append(mirrored if leftward else piece)
    return ordered
