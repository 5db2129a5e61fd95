"""Split a phrase into pieces that are drawn one by one: letters, joined-up words and emoji."""

import string
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from PIL import Image, ImageDraw

from bot.render import emoji, fonts, glyphs
from bot.render.caches import sized_cache
from bot.render.fonts import DRAWN_AT, Script
from bot.rules.text import CUSTOM_EMOJI

_JOINED = r"\p{M}\u200c\u200d"
_ARABIC = r"(?:(?=\p{L})\p{scx=Arab})"
_STARTS_AN_EMOJI = r"(?=\p{RI}|(?![©®™‼⁉])\p{Extended_Pictographic}|.[\ufe0f\u20e3])"
_PIECE = regex.compile(
    "|".join(
        f"(?P<{script.name}>{pattern})"
        for script, pattern in {
            Script.EMOJI: rf"{CUSTOM_EMOJI.pattern}|{_STARTS_AN_EMOJI}\X",
            Script.ARABIC: rf"{_ARABIC}(?:{_ARABIC}|[{_JOINED}])*|[،؛؟٪]|[٠-٩۰-۹]+",
            Script.HEBREW: rf"\p{{Hebrew}}[\p{{Hebrew}}{_JOINED}]*",
            Script.DEVANAGARI: rf"[\p{{Devanagari}}।॥][\p{{Devanagari}}{_JOINED}]*",
            Script.THAI: r"[เ-ไ]?\p{Thai}[\p{M}ะาำๅๆ]*",  # Thai has no spaces, so by syllable parts
            Script.KOREAN: r"(?=\p{Hangul})\X",
            Script.CHINESE: r"(?=[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u30ff\uff00-\uffef])\X",
            Script.LATIN: r"\X",
        }.items()
    )
)
_PLAIN = regex.compile(r"((?<![^ ])[ -;=-~]+(?![^ ]))")  # whole words that need no looking into
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
GAP = "[…]"  # stands for what cannot be drawn


class Piece(NamedTuple):
    text: str
    script: Script = Script.LATIN


_ASCII = {chr(code): Piece(chr(code)) for code in range(128)}


def _split(text: str) -> Iterator[Piece]:
    han = Script.JAPANESE if _KANA.search(text) else Script.CHINESE
    for word in _PLAIN.split(text):
        if word.isascii() and "<" not in word:
            yield from map(_ASCII.__getitem__, word)
            continue
        for match in _PIECE.finditer(word):
            script = Script[match.lastgroup or Script.LATIN.name]
            piece = Piece(match[0], han if script is Script.CHINESE else script)
            # Arrows, stars and the like are in the Chinese face, if not in the Latin one.
            yield piece if script is not Script.LATIN or _drawable(piece) else Piece(match[0], han)


@lru_cache(maxsize=10_000)
def _drawable(piece: Piece) -> bool:
    if CUSTOM_EMOJI.fullmatch(piece.text):
        return True
    if piece.script is Script.EMOJI:
        return emoji.has_picture(piece.text)
    face = fonts.face(piece.script)
    letters = piece.text.replace("\u200c", "").replace("\u200d", "")
    return face is not None and glyphs.covers(face, letters)


def drawable(text: str) -> bool:
    return text.isascii() or not undrawable(text)


def undrawable(text: str) -> list[Piece]:
    """Return the pieces that cannot be drawn. Those of a script that we lack count as Latin."""
    missing = (p for p in _split(text) if not (p.text.isascii() or _drawable(p)))
    return [
        Piece(p.text) if (m := _PIECE.match(p.text)) and m.lastgroup == Script.LATIN.name else p
        for p in missing
    ]


def pieces(text: str) -> list[Piece]:
    """Split text into pieces, with a gap in place of each stretch that cannot be drawn."""
    if text.isascii() and "<" not in text:
        return [*map(_ASCII.__getitem__, text)]
    found: list[Piece] = []
    gap = [*map(Piece, GAP)]
    for piece in _split(text):
        if piece.text in _ASCII or _drawable(piece):
            found.append(piece)
        elif [each for each in found[-len(gap) - 1 :] if each.text != " "][-len(gap) :] != gap:
            found += gap
    return found


@sized_cache(megabytes=4)
def large(piece: Piece) -> Image.Image:
    """Draw a piece on its side, two ems tall, with the baseline half an em from the bottom."""
    face = fonts.face(piece.script)
    if face is None or piece.script is Script.EMOJI:
        return Image.new("L", (2 * DRAWN_AT, DRAWN_AT * 6 // 5))  # room, for a picture to go in
    left, _, right, _ = map(int, face.getbbox(piece.text, anchor="ls"))
    left = min(left, 0)
    mask = Image.new("L", (max(right - left, 1), 2 * DRAWN_AT))
    ImageDraw.Draw(mask).text((-left, DRAWN_AT * 3 // 2), piece.text, 255, face, "ls")
    return mask.transpose(Image.Transpose.TRANSPOSE)


@lru_cache(maxsize=10_000)
def ems(piece: Piece) -> float:
    return large(piece).height / DRAWN_AT


# Opening the usual faces, and the plain alphabet, is part of starting up.
for _character in string.printable.strip():
    ems(Piece(_character))
emoji.picture("🙂")
