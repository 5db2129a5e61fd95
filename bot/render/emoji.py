"""Draw emoji in colour, from the machine's own font."""

import io

from PIL import Image, ImageDraw

from bot.render import fonts, glyphs
from bot.render.caches import sized_cache
from bot.render.fonts import Script


def has_picture(text: str) -> bool:
    """Return whether `picture` would give one. Checking a long list must not fill its cache."""
    face = fonts.face(Script.EMOJI)
    shaped = glyphs.shape(face, text) if face else []
    if face is None or len(shaped) != 1 or shaped[0] == glyphs.MISSING:
        return False
    return bool(glyphs.stored_png(face, shaped[0])) or picture(text) is not None


@sized_cache(megabytes=12)
def picture(text: str) -> Image.Image | None:
    """Return an emoji's picture, or None unless the font draws the whole sequence as one."""
    face = fonts.face(Script.EMOJI)
    if face is None:
        return None
    shaped = glyphs.shape(face, text)
    if len(shaped) != 1 or shaped[0] == glyphs.MISSING:
        return None
    # Most emoji fonts hold PNGs, which Pillow would decode three times over to draw once.
    if stored := glyphs.stored_png(face, shaped[0]):
        return Image.open(io.BytesIO(stored), formats=["PNG"]).convert("RGBA")
    bare = text if fonts.SHAPING else text.replace("\ufe0f", "")
    if len(bare) > 1 and not fonts.SHAPING:
        return None
    side = int(face.size * 1.25)
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).text((side / 2, side / 2), bare, "black", face, "mm", embedded_color=True)
    return image
