"""Draw a card of phrases. Each phrase's lettering is cached, for any cell and any colour."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from PIL import Image

from bot.render import fitting, paint, palette
from bot.render.caches import per_language, sized_cache
from bot.render.card import card_png
from bot.render.emoji import picture as emoji_picture
from bot.render.fitting import Emoji
from bot.render.frame import FOOTER, GAP, Frame, free_square, free_word, square
from bot.render.paint import GOLD, INK, NIGHT, WHITE, Colour
from bot.render.quick_png import band, rows_of
from bot.rules.bingo.card import Card
from bot.rules.bingo.patterns import Pattern
from bot.rules.text import CUSTOM_EMOJI, emoji_named

_PALETTE = palette.as_bytes(palette.COLOURS)
_AFTER_OURS = bytes((place + len(palette.COLOURS)) % 256 for place in range(256))
_SOLID = bytes([0] * 24 + [255] * 232)
# Where a cell's coordinates and its phrase go, from its edges.
_SIDE = GAP + 8
_PLACE_TOP = GAP + 6
_TOP = GAP + 31
_BOTTOM = GAP + 8

Custom = Mapping[str, Image.Image]  # the pictures of a server's own emoji, by their IDs


@sized_cache(megabytes=2)
def _square(size: int, ground: Colour, daubed: bool, free: str = "") -> Image.Image:
    image = free_square(size, ground, free) if free else square(size, ground)
    if daubed and not free:
        paint.rounded(image, (GAP + 4, GAP + 4, size - GAP - 4, size - GAP - 4), 12, INK)
    return palette.indexed(image)


@per_language(sized_cache(megabytes=2))
def _edges(frame: Frame) -> tuple[Image.Image, Image.Image]:
    return palette.indexed(frame.header()), palette.indexed(frame.footer())


def _letter(
    image: Image.Image, box: paint.Box, text: str, largest: int, ground: Colour, ink: Colour
) -> list[Emoji]:
    """Draw a cell's text, and return the emoji that are still to be pasted."""
    x, y, right, bottom = box
    mask, emoji = fitting.lettering(text, right - x, bottom - y, largest)
    steps = mask.tobytes().translate(palette.blend(ground, ink))
    image.paste(Image.frombytes("L", mask.size, steps), (x, y))
    return [each._replace(x=x + each.x, y=y + each.y) for each in emoji]


def draw_word_card(
    card: Card,
    marks: int,
    pattern: Pattern,
    phrases: Sequence[str],
    lit: int = 0,
    free: str = "",
    custom: Custom | None = None,
    name: str = "",
) -> bytes:
    layout, custom = card.layout, custom or {}
    frame = Frame(layout, True, pattern)
    image, size, (header, footer) = Image.new("L", frame.size), frame.cell, _edges(frame)
    image.paste(header)
    image.paste(footer, (0, image.height - FOOTER))
    emoji = []
    for cell, (number, ground) in enumerate(zip(card.cells, frame.grounds(lit), strict=True)):
        x, y = frame.corner(*layout.place(cell, number))
        phrase = phrases[number - 1] if number else free
        # A daub fills its cell, so on a winning one it would hide the gold.
        daubed = (bool(marks >> cell & 1) or not number) and ground != GOLD
        image.paste(_square(size, ground, daubed, "" if phrase else free_word()), (x, y))
        if not phrase:
            continue
        phrase = CUSTOM_EMOJI.sub(lambda e: e[0] if e[2] in custom else emoji_named(e[0]), phrase)
        behind, place = (
            INK if daubed else ground,
            layout.cell_name(cell) if number else free_word(),
        )
        corner = (x + _SIDE + 2, y + _PLACE_TOP, x + _SIDE + 14 * len(place) + 6, y + _TOP + 2)
        _letter(image, corner, place, 24, behind, GOLD if daubed else INK)
        box = (x + _SIDE, y + _TOP, x + size - _SIDE, y + size - _BOTTOM)
        places = _letter(image, box, phrase, size // 4, behind, WHITE if daubed else NIGHT)
        emoji += [(each, behind) for each in places]
    colours = _PALETTE + (_paste_emoji(image, emoji, custom) if emoji else b"")
    return card_png(frame, colours, [band(rows_of(image))], name)


def _paste_emoji(
    image: Image.Image, emoji: Sequence[tuple[Emoji, Colour]], custom: Custom
) -> bytes:
    """Paste the emoji in the palette's spare colours, and return those colours."""
    sides = [place.side for place, _ in emoji]
    strip, lefts = Image.new("RGB", (sum(sides), max(sides))), [0, *accumulate(sides)]
    outlines = []
    for (place, ground), left in zip(emoji, lefts, strict=False):
        own = CUSTOM_EMOJI.fullmatch(place.text)
        whole = custom[own[2]] if own else emoji_picture(place.text)
        assert whole is not None
        small = whole.resize((place.side, place.side), Image.Resampling.BOX)
        strip.paste(ground, (left, 0, left + place.side, place.side))
        strip.paste(small, (left, 0), small)
        outlines.append(
            Image.frombytes("L", small.size, small.tobytes("raw", "A").translate(_SOLID))
        )
    spare = 256 - len(palette.COLOURS)
    few = strip.quantize(spare, Image.Quantize.FASTOCTREE)
    places = Image.frombytes("L", few.size, few.tobytes().translate(_AFTER_OURS))
    for (place, _), left, outline in zip(emoji, lefts, outlines, strict=False):
        image.paste(
            places.crop((left, 0, left + place.side, place.side)), (place.x, place.y), outline
        )
    return bytes(few.getpalette() or ())[: 3 * spare]
