"""Cards on paper, read back from the PDF."""

import asyncio
import re
from types import SimpleNamespace

import discord
import pytest
from click.testing import CliRunner
from sqlalchemy import update

from bot import workers
from bot.cli import main
from bot.render import lettering
from cogs.bingo import paper
from data.tables import rounds
from tests.support.hall import SHAPES, labels, refused, said
from tests.support.paper import SERIAL, call_a_line, check, pages, printed
from tests.support.times import DAY
from tests.support.words import WORDS

LETTER, A4 = (612, 792), (595.28, 841.89)


def has_line(hall, numbers):
    numbers = [*numbers[:12], 0, *numbers[12:]] if len(numbers) == 24 else numbers
    gone = {0, *map(int, hall.numbers)}
    return any(all(numbers[cell] in gone for cell in line) for line in SHAPES[len(numbers)]["line"])


@pytest.mark.parametrize(
    ("layout", "size"), [("5x5", 24), ("4x4", 16), ("3x3", 9), ("90-ball", 15)]
)
async def test_cards_come_from_the_seed_and_are_numbered_on(hall, layout, size):
    await hall.open(layout=layout)
    cards = await printed(hall, 6) | await printed(hall, 1)
    assert [serial[4:] for serial in cards] == [*"1234567"]
    assert {len(set(numbers)) for numbers in cards.values()} == {size}
    assert len({tuple(numbers) for numbers in cards.values()}) == 7
    if layout == "90-ball":
        assert sorted(n for ticket in [*cards.values()][:6] for n in ticket) == [*range(1, 91)]
    assert "7 paper cards" in hall.lobby.content
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall end")
    serial, numbers = cards.popitem()
    verify = ["verify", await hall.seed(), "--layout", layout, "--serial", serial]
    drawn = CliRunner().invoke(main, verify).stdout.partition("Paper card 7:")[2]
    assert [*map(int, re.findall(r"\d+", drawn))] == numbers


@pytest.mark.parametrize(("options", "sheets"), [({}, 50), ({"words": WORDS}, 100)])
async def test_two_hundred_fit_both_sizes_of_paper(hall, options, sheets):
    await hall.open(**options)
    book = await pages(hall, cards=200)
    assert len(book) == sheets
    assert (
        len(set(re.findall(SERIAL, " ".join(page.extract_text() for page in book[-2:]))))
        == 400 // sheets
    )
    boxes = [map(float, box) for box, op in book[0].get_contents().operations if op == b"re"]
    corners = [(x + across, y + down) for x, y, w, h in boxes for across, down in ((0, 0), (w, h))]
    for axis in (0, 1):
        room = min(LETTER[axis], A4[axis]) / 2 - 28  # a centimetre that printers cannot reach
        assert max(abs(corner[axis] - A4[axis] / 2) for corner in corners) < room
    assert len(book[0].images) > (24 if options else 1)


async def test_a_paper_card_wins_a_game_that_nobody_joined(hall):
    await hall.open()
    ((serial, numbers),) = (await printed(hall, 1)).items()
    await hall.press(hall.host, "Start")
    early = await check(hall, serial, name="Gran")
    assert "It needs" in refused(early)
    assert labels(early.response) == []
    await call_a_line(hall, numbers)
    shown = await check(hall, serial.lower().replace("-", " "))
    form = await hall.host.click(shown.response, label="Enter the win")
    await hall.host.submit_modal(form, {"name": "@everyone *Gran*"})
    await hall.restart()
    await hall.wait(11)
    assert r"**\@everyone \*Gran\*** wins with **line**" in hall.last.content
    assert hall.picture(hall.last)
    assert "Gran" in said(await hall.press(hall.host, "End the night"))
    assert "Nobody is on this board" in said(await hall.type(hall.host, "leaderboard"))


async def test_paper_takes_nothing_from_a_pot_and_stops_no_game_for_one(hall):
    winner, _ = await hall.open(2, buyin="100")
    ((serial, numbers),) = (await printed(hall, 1)).items()
    await hall.press(hall.host, "Start")
    await call_a_line(hall, numbers)
    assert "Entered for **Gran**" in refused(await check(hall, serial, name="Gran"))
    assert "**Gran** has **line** on paper" in hall.last.content
    await hall.wait(11)
    await hall.win(winner)
    assert "Gran" not in hall.last.content
    assert await hall.balance(winner) == 1100


async def test_a_paper_win_is_shared_in_the_window_or_after_it(hall):
    hall.next_balls = None
    winner, _ = await hall.open(2)
    cards = await printed(hall, 60)
    await hall.press(hall.host, "Start")
    await hall.call_until_won(winner)
    quick, slow, *_ = (serial for serial, numbers in cards.items() if has_line(hall, numbers))
    loser = next(serial for serial, numbers in cards.items() if not has_line(hall, numbers))
    await hall.type(winner, "bingo")
    await check(hall, quick, name="Gran")
    await hall.wait(10)
    assert "**Player 1**, **Gran** share the win" in hall.last.content
    for serial, name in ((slow, "Grmaps"), (slow, "Gramps"), (loser, "Nobody")):
        await check(hall, serial, name=name)
    assert "**Gramps** has **line** on paper" in hall.last.content
    assert "1 game · 1 win" in said(await hall.type(winner, "stats"))


async def test_an_undo_takes_back_a_paper_claim_that_needed_it(hall):
    await hall.open(1, words=WORDS, caller="host", layout="3x3")
    (serial,) = await printed(hall, 1)
    await hall.press(hall.host, "Start")
    for number in range(30):
        await hall.type(hall.host, "hall call", phrase=f"Phrase number {number}")
        if "Entered" in said(await check(hall, serial, name="Gran")):
            break
    assert "**Gran** called bingo" in hall.last.content
    await hall.type(hall.host, "hall undo")
    await hall.wait(11)
    assert "It needs" in said(await check(hall, serial))
    assert "wins" not in hall.last.content


async def test_only_this_games_serials_are_taken_and_only_from_a_host(hall):
    (player,) = await hall.open(1)
    assert "No cards were printed" in refused(await check(hall, "KMT-1"))
    assert "is for the host" in refused(await hall.type(player, "hall print", cards=1))
    first, last = await printed(hall, 2)
    assert "is for the host" in refused(await hall.type(player, "hall check", serial=first))
    for wrong in ("1", "AAA-1", f"{first[:4]}3", f"{first[:4]}0", "`" * 500):
        assert f"`{first}` to `{last}`" in refused(await check(hall, wrong))
    assert "no longer fit" not in said(await hall.type(hall.host, "hall edit", pattern="x"))
    assert "no longer fit" in said(await hall.type(hall.host, "hall edit", layout="4x4"))
    await printed(hall, 1)
    assert "not a card of this game" in refused(await check(hall, first))


async def test_paper_cards_play_for_places(hall):
    await hall.open(layout="3x3", pattern="line", winners="everyone")
    cards = await printed(hall, 3)
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall pause")
    for name in ("Gran", "Gramps", "Aunt"):
        assert "is over" not in hall.last.content
        await hall.call_until(lambda: any(has_line(hall, numbers) for numbers in cards.values()))
        del cards[serial := next(s for s, numbers in cards.items() if has_line(hall, numbers))]
        await check(hall, serial, name=name)
        await hall.wait(11)
    assert "everyone has finished" in hall.last.content
    assert "`1.` Gran\n`2.` Gramps\n`3.` Aunt" in hall.last.content


@pytest.mark.parametrize(("late", "shown"), [(15, "has **line** on paper"), (90, "called bingo")])
async def test_on_honour_a_paper_card_shares_a_stage_only_just_after_it(hall, late, shown):
    await hall.open(words=WORDS, caller="players", pattern="line, blackout")
    first, second = await printed(hall, 2)
    await hall.press(hall.host, "Start")
    await check(hall, first, name="Gran")
    await hall.wait(late)
    await check(hall, second, name="Gramps")
    assert f"**Gramps** {shown}" in hall.last.content


async def test_cards_printed_in_mid_game_have_not_won_already(hall):
    await hall.start(1)
    await hall.call_until(lambda: len(hall.calls) == 40)
    cards = await printed(hall, 40)
    assert len(cards) == 40
    assert not any(has_line(hall, numbers) for numbers in cards.values())
    letters, numbers = next(iter(cards))[:4], {int(serial[4:]) for serial in cards}
    skipped = min(set(range(1, max(numbers))) - numbers)
    assert "not a card of this game" in refused(await check(hall, f"{letters}{skipped}", name="A"))


async def test_every_full_page_of_tickets_is_a_whole_strip(hall):
    await hall.open(layout="90-ball")
    await printed(hall, 4)
    strip = await printed(hall, 6)
    assert sorted(n for ticket in strip.values() for n in ticket) == [*range(1, 91)]


@pytest.mark.parametrize("trouble", ["stopped", "refused"])
async def test_a_pdf_that_never_arrives_spends_no_serial(hall, monkeypatch, trouble):
    async def fail(*_):
        raise {
            "stopped": asyncio.CancelledError(),
            "refused": discord.HTTPException(SimpleNamespace(status=413, reason="Too large"), ""),
        }[trouble]

    await hall.open()
    with monkeypatch.context() as patch:
        where = (paper, "update") if trouble == "refused" else (workers, "in_thread")
        patch.setattr(*where, fail)
        await hall.type(hall.host, "hall print", cards=3)
    assert [serial[4:] for serial in await printed(hall, 1)] == ["1"]
    assert "1 paper card" in hall.lobby.content


async def test_cards_are_drawn_again_if_their_serials_went_meanwhile(hall, monkeypatch):
    async def overtaken(make):
        monkeypatch.setattr(workers, "in_thread", in_thread)
        await hall.env.bot.db.write(lambda db: db.execute(update(rounds).values(printed=5)))
        return b"outdated"

    await hall.open()
    in_thread = workers.in_thread
    monkeypatch.setattr(workers, "in_thread", overtaken)
    assert [serial[4:] for serial in await printed(hall, 1)] == ["6"]


def listed(phrase):
    return "words.txt", "\n".join([phrase, *(f"Phrase {n}" for n in range(30))]).encode()


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [("寿司", "Noto Sans CJK"), ("שלום", "FriBiDi"), ("ሰላም", "none of my fonts")],
)
async def test_a_list_with_no_font_is_refused_and_spends_no_serial(
    hall, monkeypatch, phrase, cause
):
    await hall.open(words=listed(phrase))
    face = lettering.load_face
    with monkeypatch.context() as patch:
        patch.setattr(lettering, "load_face", lambda script: None if script else face(script))
        patch.setattr(lettering, "_drawable", lettering._drawable.__wrapped__)
        assert cause in refused(await hall.type(hall.host, "hall print"))
    assert "paper card" not in hall.lobby.content
    if phrase != "ሰላም" and not lettering.lacking():
        (page,) = await pages(hall, cards=1)
        assert re.search(SERIAL, page.extract_text())[0].endswith("-1")


@pytest.mark.skipif(bool(lettering.lacking()), reason="`bingohall doctor` names the fonts")
async def test_an_emoji_fills_its_cell_as_a_line_drawing(hall):
    faces = "\n".join(chr(0x1F600 + n) for n in range(30))
    await hall.open(words=("words.txt", faces.encode()))
    (page,) = await pages(hall, cards=1)
    inks = [each.image.convert("L").point(lambda grey: 255 - grey) for each in page.images]
    large = [ink for ink in inks if ink.getbbox()[3] - ink.getbbox()[1] > 0.75 * ink.height > 100]
    assert len(large) == 24
    assert all(ink.histogram()[255] < 0.4 * ink.height**2 for ink in large)


async def test_a_lobby_with_printed_cards_waits_a_day(hall):
    await hall.open()
    (serial,) = await printed(hall, 1)
    await hall.wait(DAY - 60)
    assert "It needs" in refused(await check(hall, serial))
    assert "is over" not in hall.lobby.content
    await hall.wait(61)
    assert "is over" in hall.lobby.content
