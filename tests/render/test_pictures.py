import io
import random

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render.card import Frame, draw_card, placed
from bot.render.fitting import fit
from bot.render.paint import drawable
from bot.render.quick_png import quick_png
from bot.rules import Card
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS

LINE = CLASSIC.patterns[0]


def grey(png):
    return Image.open(io.BytesIO(png)).convert("L")


def test_a_card_is_under_thirty_kilobytes_however_it_is_daubed():
    rng = random.Random(1)
    for layout, pattern in ((each, p) for each in LAYOUTS.values() for p in each.patterns):
        for marks in (0, rng.getrandbits(25), 2**25 - 1):
            assert len(draw_card(Card(rng, layout=layout), marks, pattern)) <= 30_000


def test_the_quick_png_holds_the_same_picture():
    image = Image.effect_mandelbrot((97, 40), (-2, -1, 1, 1), 50).convert("RGB").quantize(60)
    Image.open(io.BytesIO(quick_png(image))).verify()
    read = Image.open(io.BytesIO(quick_png(image)))
    assert (read.size, read.convert("RGB").tobytes()) == (
        image.size,
        image.convert("RGB").tobytes(),
    )


def test_a_daub_changes_only_its_cell_and_shows_without_colour():
    card = Card(random.Random(1))
    change = ImageChops.difference(grey(draw_card(card, 0, LINE)), grey(draw_card(card, 64, LINE)))
    cell, x, y = list(placed(card, 0, LINE))[6]
    left, top, right, bottom = box = change.getbbox()
    assert x <= left < right <= x + cell.size
    assert y <= top < bottom <= y + cell.size
    assert ImageStat.Stat(change.crop(box)).mean[0] > 100


@pytest.mark.parametrize(
    "phrase",
    ["Hi", "W" * 60, "Высокопревосходительство уже здесь", "Καλημέρα σε όλους", "a b " * 15],
)
def test_a_phrase_fits_its_cell_with_nothing_cut(phrase):
    lines, font = fit(phrase, 144, 119)
    assert drawable(phrase)
    assert max(map(font.getlength, lines)) <= 144
    assert len(lines) * font.size <= 119
    assert "".join(lines).replace("-", "").replace(" ", "") == phrase.replace(" ", "")


@pytest.mark.parametrize("phrase", ["寿司", "🍣", "שלום"])
def test_a_character_that_the_font_lacks_is_noticed(phrase):
    assert not drawable(f"Some {phrase}")


def test_a_word_card_from_tiles_is_the_card_painted_whole():
    phrases = [f"Ёлка gjy number {n} " * (1 + n % 3) for n in range(24)]
    card, marks = Card(cells=[*range(1, 13), 0, *range(13, 25)]), 0b1011001
    whole = Frame(CLASSIC, True, LINE).paint()
    for cell, x, y in placed(card, marks, LINE, phrases):
        cell.paint(whole, x, y)
    change = ImageChops.difference(whole.convert("L"), grey(draw_card(card, marks, LINE, phrases)))
    assert change.getextrema()[1] < 40  # no more than the palette's rounding
