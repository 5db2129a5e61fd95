"""Letter and save pictures that are drawn too seldom to need the cards' fixed palette."""

from PIL import Image

from bot.render import emoji, fitting, paint
from bot.render.quick_png import band, quick_png, rows_of
from bot.rules.text import CUSTOM_EMOJI, emoji_named


def as_drawn(text: str) -> str:
    """Put text on one line, with the names of a server's own emoji in place of their pictures."""
    return " ".join(CUSTOM_EMOJI.sub(lambda found: emoji_named(found[0]), text).split())


def letter(
    image: Image.Image, box: paint.Box, text: str, largest: int, colour: paint.Colour
) -> None:
    """Draw text in any script, with its emoji, centred in a box and as large as fits."""
    left, top, right, bottom = box
    if not (text := as_drawn(text)):
        return
    mask, places = fitting.lettering(text, right - left, bottom - top, largest)
    image.paste(colour, (left, top), mask)
    for place in places:
        whole = emoji.picture(place.text)
        assert whole is not None
        small = whole.resize((place.side, place.side), Image.Resampling.BOX)
        image.paste(small, (left + place.x, top + place.y), small)


def png(image: Image.Image) -> bytes:
    """Save a picture in 256 colours, which is quicker and smaller than saving them all."""
    few = image.quantize(256, Image.Quantize.FASTOCTREE)
    return quick_png(few.size, bytes(few.getpalette() or ()), [band(rows_of(few), tight=True)])
