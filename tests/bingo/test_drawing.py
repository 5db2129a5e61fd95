import io
import random
import zlib

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render import paint
from bot.render.card import Frame, draw_card, draw_word_card
from bot.render.quick_png import band, quick_png, rows_of
from bot.rules import Card
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from tests.bench.drawing import afresh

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
    halves = [rows_of(image.crop((0, top, 97, top + 20))) for top in (0, 20)]
    bands = band(halves[0], tight=True), band(halves[1])
    png = quick_png(image.size, bytes(image.getpalette()), bands)
    Image.open(io.BytesIO(png)).verify()
    assert zlib.decompress(png[png.index(b"IDAT") + 4 : -16]) == b"".join(
        halves
    )  # and its checksum
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == image.convert("RGB").tobytes()


def test_a_daub_changes_only_its_cell_and_shows_without_colour():
    card, frame = Card(random.Random(1)), Frame(CLASSIC, False, LINE)
    change = ImageChops.difference(grey(draw_card(card, 0, LINE)), grey(draw_card(card, 64, LINE)))
    x, y = frame.corner(1, 1)
    left, top, right, bottom = box = change.getbbox()
    assert x <= left < right <= x + frame.cell
    assert y <= top < bottom <= y + frame.cell
    assert ImageStat.Stat(change.crop(box)).mean[0] > 100


@pytest.mark.parametrize("layout", LAYOUTS.values())
def test_a_card_from_tiles_is_the_card_painted_whole(layout):
    drawn = Card(random.Random(1), layout=layout), 0b1011001, layout.patterns[1]
    change = ImageChops.difference(grey(afresh(*drawn)), grey(draw_card(*drawn)))
    assert change.getextrema()[1] < 40  # no more than the palette's rounding


def test_a_phrase_shows_in_its_own_cell_daubed_or_not():
    phrases = [f"Ёлка gjy number {n} " * (1 + n % 3) for n in range(24)]
    card, frame = Card(cells=[*range(1, 13), 0, *range(13, 25)]), Frame(CLASSIC, True, LINE)
    for marks in (0, 2**25 - 1):
        before = grey(draw_word_card(card, marks, LINE, phrases))
        after = grey(draw_word_card(card, marks, LINE, [*phrases[:6], "Other", *phrases[7:]]))
        left, top, right, bottom = ImageChops.difference(before, after).getbbox()
        x, y = frame.corner(1, 1)
        assert x < left < right < x + frame.cell
        assert y < top < bottom < y + frame.cell


def test_a_word_cards_winning_line_is_lighter_than_its_other_daubs():
    card, frame = Card(cells=[*range(1, 13), 0, *range(13, 25)]), Frame(CLASSIC, True, LINE)
    picture = grey(draw_word_card(card, 2**10 - 1, LINE, ["A phrase"] * 24, lit=2**5 - 1))
    won, daubed = (
        ImageStat.Stat(picture.crop((x, y, x + frame.cell, y + frame.cell))).median[0]
        for x, y in (frame.corner(0, 0), frame.corner(1, 0))
    )
    assert won > 128 > daubed


def test_a_cache_keeps_to_its_bytes():
    @paint.sized_cache(megabytes=0.1)
    def tile(number):
        return Image.new("L", (100, 100))

    tiles = [tile(number) for number in range(50)]
    assert 80_000 < tile.cache.currsize <= 100_000
    assert (tile(49) is tiles[49], tile(0) is tiles[0]) == (True, False)
