"""Draw the craps table, and the chart of game lengths."""

from collections.abc import Mapping

from PIL import Image

from bot.language import _, say
from bot.render import paint
from bot.render.dice import paint_die
from bot.render.paint import FELT, GOLD, MUTED, NIGHT, PAPER, WHITE
from bot.rules.casino.craps import POINTS, Faces
from bot.rules.casino.craps_bets import CrapsBet

_WIDTH = 640
_BOX = 100
_ROW = 48
_DARK_FELT = (8, 62, 42)
_LONG_GAME = 15


def draw_table(
    faces: Faces | None, point: int | None, news: str, bets: Mapping[CrapsBet, int]
) -> bytes:
    columns = 1 if len(bets) <= 5 else 2
    rows = max(-(-len(bets) // columns), 1)
    image = Image.new("RGB", (_WIDTH, 330 + rows * _ROW), FELT)
    for place, number in enumerate(POINTS):
        x, on = 20 + place * _BOX, number == point
        paint.rounded(image, (x + 4, 44, x + _BOX - 4, 134), 10, GOLD if on else _DARK_FELT)
        paint.write(image, (x + _BOX / 2, 98), str(number), 48, NIGHT if on else WHITE)
        if on:
            paint.disc(image, (x + _BOX / 2, 40), 30, WHITE)
            paint.write_within(image, (x + _BOX / 2, 40), _("ON"), 26, NIGHT, 54, "mm")
    if point is None:
        paint.write(image, (_WIDTH / 2, 22), _("NO POINT"), 24, WHITE)
    for place, face in enumerate(faces or ()):
        paint_die(image, 24 + place * 136, 162, 118, face)
    middle_x, room = (466, 310) if faces else (_WIDTH // 2, 590)
    paint.write_within(image, (middle_x, 221), news, 46, GOLD, room, "mm")
    width = 600 // columns
    for place, (bet, chips) in enumerate(bets.items()):
        x, y = 20 + place // rows * width, 312 + place % rows * _ROW
        paint.rounded(image, (x + 4, y, x + width - 4, y + _ROW - 6), 10, _DARK_FELT)
        middle = y + _ROW / 2 - 4
        paint.write_within(
            image, (x + 16, middle), say(bet.label), 28, WHITE, width * 6 // 10 - 12, "lm"
        )
        stake = say(chips) if chips else _("for fun")
        paint.write_within(image, (x + width - 16, middle), stake, 28, GOLD, width * 3 // 10, "rm")
    if not bets:
        paint.write(image, (_WIDTH / 2, 334), _("No bets on the table"), 26, PAPER)
    return paint.png(image)


def draw_lengths(lengths: Mapping[int, int]) -> bytes:
    """Draw a bar for each length of game. The last bar gathers all the longest games."""
    bars = [lengths.get(rolls, 0) for rolls in range(1, _LONG_GAME)]
    bars.append(sum(games for rolls, games in lengths.items() if rolls >= _LONG_GAME))
    image = Image.new("RGB", (_WIDTH, 420), NIGHT)
    paint.write(image, (_WIDTH / 2, 32), _("Games by length (% of all)"), 30, WHITE)
    floor = 336
    for place, games in enumerate(bars):
        x, top = 20 + place * 40, floor - round(240 * games / max(bars))
        image.paste(GOLD, (x + 4, top, x + 36, floor))
        if games:
            share = 100 * games / sum(bars)
            label = "<1" if share < 1 else f"{share:.0f}"
            paint.write(image, (x + 20, top - 16), label, 22, WHITE)
        rolls = f"{place + 1}{'+' if place + 1 == _LONG_GAME else ''}"
        paint.write(image, (x + 20, floor + 22), rolls, 22, PAPER)
    image.paste(MUTED, (20, floor, _WIDTH - 20, floor + 2))
    paint.write(image, (_WIDTH / 2, 394), _("rolls"), 24, PAPER)
    return paint.png(image)
