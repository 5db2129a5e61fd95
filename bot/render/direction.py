"""Order the pieces of a line in which some are written from right to left."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from bot.render.fonts import Script
from bot.render.pieces import Piece

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_RIGHTWARD = ("L", "EN", "AN")
_LEFTWARD = ("R", "AL")


def _leftward(piece: Piece) -> bool | None:
    """Return whether a piece runs right to left, or None if it follows its neighbours."""
    kind = "" if piece.script is Script.EMOJI else unicodedata.bidirectional(piece.text[0])
    return kind in _LEFTWARD if kind in _LEFTWARD + _RIGHTWARD else None


def starts_leftward(phrase: Sequence[Piece]) -> bool:
    letters = (piece for piece in phrase if piece.text[0].isalpha())
    return bool(next(map(_leftward, letters), False))


def from_left_to_right(line: Sequence[Piece], leftward: bool) -> list[Piece]:
    ways = [_leftward(piece) for piece in line]
    for n, way in enumerate(ways):
        if way is None:
            before = ways[n - 1] if n else leftward
            after = next((each for each in ways[n + 1 :] if each is not None), leftward)
            ways[n] = before if before == after else leftward
    runs = []
    for way, run in groupby(zip(ways, line, strict=True), lambda pair: pair[0]):
        some = [piece for _, piece in run]
        runs.append([_mirrored(piece) for piece in reversed(some)] if way else some)
    return [piece for run in (reversed(runs) if leftward else runs) for piece in run]


def _mirrored(piece: Piece) -> Piece:
    return piece._replace(text=piece.text.translate(_MIRRORED)) if len(piece.text) == 1 else piece
