"""The other cards: 4x4, 3x3 and 90-ball tickets."""

import re

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.hall import daubed, labels, refused, said

OTHERS = pytest.mark.parametrize("layout", ["4x4", "3x3", "90-ball"])


def rows(message):
    return [len(row.children) for row in getattr(message, "message", message).components]


def words(number):
    return "list.txt", "\n".join(f"Phrase {chr(97 + n)}" for n in range(number)).encode()


@pytest.mark.parametrize(
    ("layout", "balls", "buttons", "stages"),
    [
        ("4x4", 80, [4, 4, 4, 4, 1], ["line"]),
        ("3x3", 30, [3, 3, 3, 1], ["blackout"]),
        ("90-ball", 90, [5, 5, 5, 1], ["line", "two lines", "blackout"]),
    ],
)
@pytest.mark.storage
async def test_a_whole_game_with_a_pot_and_a_restart(hall, layout, balls, buttons, stages):
    hall.next_balls = None
    player, rival = await hall.start(layout=layout, buyin="90")
    assert layout in hall.lobby.content
    assert (rows(hall.card(player)), labels(hall.card(player))[-1]) == (buttons, "BINGO!")
    assert f"Call 1 of {balls}" in hall.last.content
    await hall.call_until(lambda: hall.called_on(hall.card(player)))
    (number,) = hall.called_on(hall.card(player))
    await player.user.click(hall.card(player), label=number)
    assert f"{int(number)} daubed" in hall.card(player).attachments[0].description
    await hall.restart()
    assert daubed((await hall.type(player, "card")).response) == {number}
    fewest = None
    for stage in stages:
        await hall.call_until_away(hall.card(player), 1, stage)
        if stage == stages[0]:
            assert "missing 1 cell" in said(await hall.type(player, "bingo"))
        await hall.call_until_won(player, pattern=stage)
        fewest = fewest or len(hall.calls)
        assert "Bingo!" in said(await player.user.click(hall.card(player), label="BINGO!"))
        await hall.wait(10)
        assert "**Player 1** wins" in hall.last.content
    assert [await hall.balance(p) for p in (player, rival)] == [1090, 910]
    assert f"fewest calls to a win: {fewest} on {layout}" in said(await hall.type(player, "stats"))

    draw = refused(await hall.press(hall.host, "Check the draw"))
    command = re.search(r"`bingohall (verify .*)`", draw)[1]
    order = CliRunner().invoke(main, command.split()).output.split("order:")[1].split()
    assert (order[: len(hall.calls)], len(order)) == (hall.calls, balls)
    board = (await hall.press(player, "Board")).response
    assert f"board of {balls}" in board.attachments[0].description


async def test_fewest_calls_are_kept_apart(hall):
    player, _ = await hall.start()
    await hall.win(player)
    classic = len(hall.calls)
    await hall.open(1, layout="3x3", pattern="line")
    await hall.press(player, "Join")
    await hall.press(hall.host, "Start")
    await hall.win(player)
    expected = (
        f"2 games · 2 wins · fewest calls to a win: {classic} on 5x5, {len(hall.calls)} on 3x3"
    )
    assert expected in said(await hall.type(player, "stats"))


async def test_six_tickets_are_one_strip_and_other_cards_stop_at_four(hall):
    assert "1 to 4 cards" in refused(await hall.type(hall.host, "hall open", cards=5))
    (player,) = await hall.open(1, layout="90-ball", cards=6)
    assert "**line**, then **two lines**, then **full house**" in hall.lobby.content
    numbers = [n for card in player.user.dm_channel.history() for n in labels(card)[:-1]]
    assert sorted(map(int, numbers)) == list(range(1, 91))


@OTHERS
async def test_strict_and_auto_daubing_and_latecomers(hall, layout):
    (player,) = await hall.start(1, layout=layout, pattern="line", daub="strict")
    await hall.call_until_won(player)
    late = hall.member()
    await hall.press(late, "Join")
    assert hall.missing(hall.card(late))
    assert "only daubed" in said(await hall.type(player, "bingo"))
    for number in hall.called_on(hall.card(player)):
        await player.user.click(hall.card(player), label=number)
    await hall.win(player)
    (player,) = await hall.start(1, layout=layout, daub="auto")
    await hall.call_until(lambda: len(hall.called_on(hall.card(player))) == 2)
    assert daubed(hall.card(player)) == set(hall.called_on(hall.card(player)))


@pytest.mark.parametrize(
    ("layout", "pattern"), [("90-ball", "x"), ("4x4", "plus"), ("3x3", "stamp")]
)
async def test_a_pattern_that_does_not_fit_gets_those_that_do(hall, layout, pattern):
    text = refused(await hall.type(hall.host, "hall open", layout=layout, pattern=pattern))
    assert f"does not fit a {layout} card" in text
    assert "`two lines`" in text
    assert pattern not in re.findall(r"`(.*?)`", text.split("Try")[1])
    offers = await hall.host.autocomplete(hall.channel, "hall open", "pattern", "", layout=layout)
    assert pattern not in [offer["value"] for offer in offers]


@OTHERS
async def test_a_drawn_pattern_belongs_to_its_layout(hall, layout):
    drawing = (await hall.type(hall.host, "pattern draw", name="Pair", layout=layout)).response
    for label in ("A1", "B2", "OK"):
        await hall.host.click(drawing, label=label)
    assert f"is for {layout}" in refused(await hall.type(hall.host, "hall open", pattern="pair"))
    (player,) = await hall.start(1, layout=layout, pattern="pair")
    card = hall.card(player)
    pair = {card.components[n].children[n].label for n in range(2)}
    await hall.call_until(lambda: pair & set(hall.numbers))
    assert "missing 1 cell" in said(await hall.type(player, "bingo"))
    await hall.call_until(lambda: pair <= set(hall.numbers))
    assert "Bingo!" in said(await hall.type(player, "bingo"))


@pytest.mark.parametrize(("phrases", "side"), [(9, 3), (15, 3), (16, 4), (23, 4)])
async def test_a_short_list_gets_the_largest_card_that_it_fills(hall, phrases, side):
    answer = await hall.type(hall.host, "hall open", words=words(phrases))
    assert f"fill a **{side}x{side}** card" in refused(answer)
    assert "Playing for **line**" in hall.lobby.content
    await hall.press(hall.host, "Join")
    assert rows(hall.card(hall.host)) == [side] * side + [1]
    await hall.press(hall.host, "Start")
    await hall.wait(8 * phrases)
    await hall.type(hall.host, "bingo")
    await hall.wait(10)
    assert "**Host** wins" in hall.last.content


async def test_a_list_is_refused_a_card_that_it_cannot_fill(hall):
    await hall.type(hall.host, "words save", name="Short", file=words(12))
    for layout, cause in (("4x4", "takes 16 phrases"), ("90-ball", "only numbers")):
        text = refused(await hall.type(hall.host, "hall open", list="Short", layout=layout))
        assert cause in text
        assert "`layout: 3x3`" in text
    opened = await hall.type(hall.host, "hall open", list="Short")
    assert "fill a **3x3** card" in opened.followups[0].content


async def test_the_odds_follow_the_layout(hall):
    text = refused(await hall.type(hall.host, "odds", layout="90-ball", bet="blackout", calls=80))
    assert "full house" in text
    assert "by call 80 is 14.49%" in text
