"""Ask HarfBuzz what a font can draw. Pillow cannot say."""

from functools import cache

import uharfbuzz as harfbuzz
from PIL.ImageFont import FreeTypeFont, Layout

MISSING = 0  # the glyph that a font gives for a character that it lacks


@cache
def _open(path: str, index: int) -> harfbuzz.Font:
    return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(path), index))


def _font(face: FreeTypeFont) -> harfbuzz.Font:
    return _open(str(face.path), face.index)


def shape(face: FreeTypeFont, text: str) -> list[int]:
    """Return the glyphs that draw this text, without the invisible ones."""
    buffer = harfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.flags = harfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    harfbuzz.shape(_font(face), buffer)
    return [info.codepoint for info in buffer.glyph_infos or ()]


def covers(face: FreeTypeFont, text: str) -> bool:
    """Return whether Pillow would draw this text with no box for a missing glyph."""
    if face.layout_engine == Layout.BASIC:  # which looks each character up, and shapes nothing
        return all(_font(face).get_nominal_glyph(ord(character)) for character in text)
    return MISSING not in shape(face, text)


def stored_png(face: FreeTypeFont, glyph: int) -> bytes:
    """Return the picture that a colour font holds for a glyph. It is empty if there is none."""
    return bytes(_font(face).get_glyph_color_png(glyph).data or b"")
