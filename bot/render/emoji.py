"""Draw emoji in colour, from the machine's own font."""

import io
from functools import cache

import uharfbuzz as harfbuzz
from PIL import Image, ImageDraw

from bot.render import fonts
from bot.render.caches import sized_cache
from bot.render.fonts import Face, Script


@cache
def _shaper(face: Face) -> harfbuzz.Font:
    return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(str(face.path))))


@sized_cache(megabytes=12)
def picture(text: str) -> Image.Image | None:
    """Return an emoji's picture, or None unless the font draws the whole sequence as one."""
    face = fonts.face(Script.EMOJI)
    if face is None:
        return None
    buffer = harfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.flags = harfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    harfbuzz.shape(_shaper(face), buffer)
    glyphs = [info.codepoint for info in buffer.glyph_infos]
    if len(glyphs) != 1 or not glyphs[0]:
        return None
    # Most emoji fonts hold PNGs, which Pillow would decode three times over to draw once.
    if stored := _shaper(face).get_glyph_color_png(glyphs[0]).data:
        return Image.open(io.BytesIO(stored), formats=["PNG"]).convert("RGBA")
    bare = text if fonts.SHAPING else text.replace("\ufe0f", "")
    if len(bare) > 1 and not fonts.SHAPING:
        return None
    side = int(face.size * 1.25)
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).text((side / 2, side / 2), bare, "black", face, "mm", embedded_color=True)
    return image
