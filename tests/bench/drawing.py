import random
import time

from bot.render import paint
from bot.render.card import Frame, draw_card, placed
from bot.rules import Card
from bot.rules.bingo.layouts import CLASSIC

LINE = CLASSIC.patterns[0]


def afresh(card, marks, pattern):
    """The same painting code with no tiles kept. Fonts and shape masks stay loaded."""
    image = Frame(CLASSIC, False, pattern).paint()
    for cell, x, y in placed(card, marks, pattern):
        cell.paint(image, x, y)
    return paint.png(image)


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
    }
