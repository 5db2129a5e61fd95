"""A worker that saves someone's picture afresh, as a JPEG with nothing but its pixels."""

import io
import math
import sys
from contextlib import suppress

from PIL import Image, ImageOps

MAX_PIXELS = 50_000_000
# What the worker writes in place of a picture.
TOO_MANY_PIXELS, UNREADABLE = b"too many pixels", b"unreadable"

_FORMATS = "PNG", "JPEG", "WEBP", "GIF", "BMP"
_MAX_BYTES = 2_400_000  # so that four fit a post of 10 MB
# By area, so that a 4K screen or a long strip of chat keeps every pixel.
_KEPT_PIXELS = 3840 * 2160
_MAX_SIDE = 16_000
_QUALITIES = 90, 75
_SHRINK = 0.8
_BACKDROP = "gray"  # behind what is transparent, so that both black and white text show


def _scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _kept_size(image: Image.Image) -> tuple[int, int]:
    by_area = math.sqrt(_KEPT_PIXELS / (image.width * image.height))
    return _scaled(image.size, min(1, by_area, _MAX_SIDE / max(image.size)))


def _pixels(raw: bytes) -> Image.Image:
    """Decode the first frame, upright, onto a blank image that has no metadata."""
    image: Image.Image = Image.open(io.BytesIO(raw), formats=_FORMATS)
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    image.draft(None, _kept_size(image))
    image.load()
    with suppress(Exception):  # damaged metadata is no reason to refuse good pixels
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting would clip nearly all of it to white
        image = image.point(lambda value: value / 257)
    clear = image.has_transparency_data
    image = image.convert("RGBA" if clear else "RGB")
    image = image.resize(_kept_size(image), Image.Resampling.LANCZOS)
    blank = Image.new("RGB", image.size, _BACKDROP)
    blank.paste(image, mask=image if clear else None)
    return blank


def _saved(whole: Image.Image) -> bytes:
    image = whole
    while True:
        for quality in _QUALITIES:
            saved = io.BytesIO()
            # Subsampling would smear thin coloured text.
            image.save(saved, "JPEG", quality=quality, subsampling=0)
            if saved.tell() <= _MAX_BYTES:
                return saved.getvalue()
        image = whole.resize(_scaled(image.size, _SHRINK), Image.Resampling.LANCZOS)


def _copy(raw: bytes) -> bytes:
    try:
        image = _pixels(raw)
    except Image.DecompressionBombError:
        return TOO_MANY_PIXELS
    except (OSError, SyntaxError, ValueError, EOFError):
        return UNREADABLE
    return _saved(image)


if __name__ == "__main__":
    sys.stdout.buffer.write(_copy(sys.stdin.buffer.read()))
