import random
import subprocess
import sys
import time
from statistics import median

from PIL import Image

from bot.render import paint
from bot.render.card import FOOTER, Frame, draw_card, draw_word_card, paint_tile, tiles
from bot.rules import Card
from bot.rules.bingo.layouts import CLASSIC

LINE = CLASSIC.patterns[0]
WORDS = "the host guest quietly drops spills forgets another Very Long cup again, why? Jazz"


def phrases(number, length, seed=1, emoji=False):
    rng = random.Random(seed)
    texts = (
        f"{chr(0x1F345 + n) if emoji else n} " + " ".join(rng.choices(WORDS.split(), k=length // 3))
        for n in range(number)
    )
    return [text[:length].strip() for text in texts]


def afresh(card, marks, pattern):
    """The same painting code with no tiles kept. Fonts and shape masks stay loaded."""
    frame = Frame(card.layout, False, pattern)
    image = Image.new("RGB", frame.size, paint.NIGHT)
    image.paste(frame.header())
    image.paste(frame.footer(), (0, image.height - FOOTER))
    for row, some in enumerate(tiles(frame, card, marks)):
        for column, tile in enumerate(some):
            image.paste(paint_tile(frame.cell, *tile), frame.corner(row, column))
    return paint.png(image)


def _cold_ms(*arguments):
    """The median of five new processes, in which nothing has been drawn."""
    command = [sys.executable, "-m", "tests.bench.drawing", *arguments]
    return median(float(subprocess.check_output(command)) for _ in range(5))


def _first_card(length, *emoji):
    card, words = (
        Card(cells=[*range(1, 13), 0, *range(13, 25)]),
        phrases(24, int(length), emoji=bool(emoji)),
    )
    start = time.perf_counter()
    draw_word_card(card, CLASSIC.free_mask, LINE, words)
    print(1000 * (time.perf_counter() - start))


def measure(quick):
    rng = random.Random(1)
    cards = [(Card(rng), rng.getrandbits(25), LINE) for _ in range(20 if quick else 200)]
    sizes = [len(draw_card(*card)) for card in cards]
    afresh(*cards[0])
    seconds = {draw_card: 0.0, afresh: 0.0}
    for card in cards:
        for draw in seconds:
            start = time.perf_counter()
            draw(*card)
            seconds[draw] += time.perf_counter() - start
    return {
        "render_speedup": seconds[afresh] / seconds[draw_card],
        "render_ms": 1000 * seconds[draw_card] / len(cards),
        "card_kb": max(sizes) / 1000,
        "cold_word_card_ms": _cold_ms("60"),
        "cold_emoji_card_ms": _cold_ms("100", "emoji"),
    }


if __name__ == "__main__":
    _first_card(*sys.argv[1:])
