"""PNG for pictures with a palette, with ISA-L's compressor in place of Pillow's.

A card is compressed on every daub, and ISA-L takes about a sixth of zlib's time.
"""

import struct
import zlib

from PIL import Image

try:
    from isal.isal_zlib import compress
except ImportError:  # it is built only for 64-bit processors
    from zlib import compress


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def quick_png(image: Image.Image, *, tight: bool = False) -> bytes:
    """With `tight`, zlib takes its time and the file is about a sixth smaller."""
    # Each row begins with the number of its filter. Cropping past the edge adds a 0, for none.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = (
        _chunk(b"IHDR", struct.pack(">II5B", *image.size, 8, 3, 0, 0, 0)),  # 8 bits, a palette
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"IDAT", zlib.compress(rows, 3) if tight else compress(rows, 2)),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
