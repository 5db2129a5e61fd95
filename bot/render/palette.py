"""Cards use a fixed palette, so that their parts can be put together without blending."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.render.paint import COLUMN_COLOURS, GOLD, INK, MUTED, NIGHT, PAPER, TINT, WHITE, Colour

STEPS = 6
# Each pair of colours that meet on a card.
_PAIRS = (
    *((NIGHT, colour) for colour in (PAPER, TINT, GOLD, WHITE, MUTED, *COLUMN_COLOURS)),
    *((INK, colour) for colour in (PAPER, TINT, GOLD, WHITE)),
    *((WHITE, colour) for colour in COLUMN_COLOURS),
)


def _between(a: Colour, b: Colour) -> list[tuple[int, ...]]:
    """Return a few steps from one colour to another, for smooth edges."""
    last = STEPS - 1
    return [tuple(x + (y - x) * n // last for x, y in zip(a, b, strict=True)) for n in range(STEPS)]


COLOURS = tuple(
    dict.fromkeys(step for pair in _PAIRS for step in _between(*pair))
)  # NIGHT is first


def as_bytes(colours: Sequence[tuple[int, ...]]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)


@cache
def _holder() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(as_bytes(COLOURS))
    return image


def indexed(image: Image.Image) -> Image.Image:
    """Convert each pixel to its index in the palette."""
    nearest = image.quantize(palette=_holder(), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())


@cache
def blend(ground: Colour, ink: Colour) -> bytes:
    """Map each strength of a mask to the palette's nearest step from `ground` to `ink`."""
    steps = _between(ground, ink) if (ground, ink) in _PAIRS else _between(ink, ground)[::-1]
    places = [COLOURS.index(step) for step in steps]
    return bytes(places[round(strength * (STEPS - 1) / 255)] for strength in range(256))
