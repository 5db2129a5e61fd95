"""Word games that last for days, that everyone finishes, or that nobody calls."""

import asyncio

import pytest

from tests.cogs.test_words import PHRASES, phrases_on, upload
from tests.hall import daubed, labels, refused, said

DAY = 86_400
ROW = [f"{letter}1" for letter in "BINGO"]
ALWAYS = {"BINGO!", "My card", "Board"}


async def start(hall, players=2, **options):
    return await hall.start(players, words=upload(PHRASES), **{"caller": "host", **options})


async def call_a_row(hall, player):
    for phrase in (phrases_on(hall.card(player))[cell] for cell in ROW):
        await hall.type(hall.host, "hall call", phrase=phrase)


async def mark_a_row_and_claim(hall, player):
    for cell in set(ROW) - daubed(hall.card(player)):
        await player.user.click(hall.card(player), label=cell)
    assert "Bingo!" in said(await hall.type(player, "bingo"))
    return next(m for m in reversed(hall.channel.history()) if "Reject" in labels(m))


async def test_a_game_lasts_through_idleness_a_pause_restarts_and_sweeps(hall):
    ends = int(hall.env.now().timestamp()) + 30 * DAY
    tasks = len(asyncio.all_tasks())
    await hall.open(2, words=upload(PHRASES), caller="host", lasts="30 days", buyin="10")
    assert f"<t:{ends}:R>" in hall.lobby.content
    await hall.wait(2 * DAY)
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall pause")
    await hall.wait(DAY)
    assert len(asyncio.all_tasks()) <= tasks + 1  # the scheduler's sleep
    assert not hall.env.bot.get_cog("LiveCards")._open
    await hall.restart(after=10 * DAY)
    await hall.type(hall.host, "hall resume")
    for phrase in PHRASES:
        await hall.type(hall.host, "hall call", phrase=phrase)
    await hall.wait(17 * DAY - 5)
    assert "Call 30 of 30" in hall.channel.history()[-2].content  # above the warning of the end
    await hall.wait(10)
    assert "its time is up" in hall.last.content
    assert "20 chips went back" in hall.last.content


async def test_an_archived_thread_takes_no_edits_and_the_game_goes_on(hall):
    player, _ = await start(hall, lasts="3 days")
    for method in ("PATCH", "DELETE"):
        hall.env.inject_error(
            method, f"/channels/{hall.channel.id}/*", status=400, code=50083, times=None
        )
    await hall.wait(2 * DAY)
    await hall.press(hall.member(), "Join")
    await call_a_row(hall, player)
    await hall.type(player, "bingo")
    await hall.wait(10)
    assert "**Player 1** wins" in hall.last.content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lasts": "2h"}, "the bot does not call"),
        ({"lasts": "31d", "caller": "host"}, "to 30 days"),
        ({"caller": "players", "buyin": "5"}, "no buy-in"),
        ({"caller": "players", "daub": "auto"}, "cannot daub"),
    ],
)
async def test_options_that_do_not_go_together(hall, options, cause):
    await hall.type(hall.host, "words save", name="Film", file=upload(PHRASES))
    assert cause in refused(await hall.type(hall.host, "hall open", list="Film", **options))


@pytest.mark.parametrize("caller", ["host", "bot"])
async def test_everyone_plays_to_the_finish_and_the_first_takes_the_pot(hall, caller):
    players = await start(
        hall, 3, winners="everyone", buyin="100", caller=caller, pattern="blackout"
    )
    while len(hall.calls) < len(PHRASES):
        if caller == "host":
            await hall.type(hall.host, "hall call", phrase=PHRASES[len(hall.calls)])
        else:
            await hall.wait(8)
    await hall.type(players[1], "bingo")
    await hall.wait(10)
    assert "Play goes on" in hall.last.content
    for player, place in (
        (players[2], "2nd"),
        (players[2], "2nd"),
        (players[1], "1st"),
        (players[0], "3rd"),
    ):
        await hall.wait(1)
        assert place in said(await hall.type(player, "bingo"))
    assert "everyone has finished" in hall.last.content
    assert "`1.` Player 2\n`2.` Player 3\n`3.` Player 1" in hall.last.content
    assert [await hall.balance(player) for player in players] == [900, 1200, 900]
    assert "1 game · 0 wins" in said(await hall.type(players[2], "stats"))


async def test_on_honour_a_claim_shows_its_squares_and_is_not_ranked(hall):
    player, _ = await start(hall, caller="players")
    assert "Nobody calls" in refused(await hall.type(hall.host, "hall call", phrase="Ёлка"))
    assert "missing 4 cells" in said(await hall.type(player, "bingo"))
    claim = await mark_a_row_and_claim(hall, player)
    assert all(phrases_on(hall.card(player))[cell] in claim.content for cell in ROW)
    assert hall.picture(claim).format == "PNG"
    assert "is for the host" in refused(await player.click(claim, label="Reject"))
    await hall.wait(10)
    assert "**Player 1** wins with **line**." in hall.last.content
    assert "No ranked games" in said(await hall.type(player, "stats"))


@pytest.mark.parametrize("after", [3, 3600])
async def test_the_host_rejects_a_claim_in_its_window_or_long_after(hall, after):
    cheat, honest = await start(hall, caller="players")
    claim = await mark_a_row_and_claim(hall, cheat)
    await hall.wait(after)
    async with hall.at_once():
        answers = [await hall.host.click(claim, label="Reject") for _ in range(2)]
    assert "nothing to reject" in "".join(map(refused, answers))
    assert "claim by **Player 1** no longer stands" in hall.posts[-1]["content"]
    await hall.wait(60)
    await mark_a_row_and_claim(hall, honest)
    await hall.wait(10)
    assert "**Player 2** wins" in hall.last.content


async def test_rejecting_the_winner_moves_everyone_up(hall):
    players = await start(hall, 3, caller="players", winners="everyone", lasts="1 day")
    claims = []
    for player in players:
        claims.append(await mark_a_row_and_claim(hall, player))
        await hall.wait(60)
    await hall.host.click(claims[0], label="Reject")
    await hall.wait(DAY)
    assert "in order**\n`1.` Player 2\n`2.` Player 3" in hall.last.content


async def test_a_host_calls_from_a_panel(hall):
    phrases = [f"Phrase {number:03}" for number in range(130)]
    (player,) = await hall.open(1, words=upload(phrases), caller="host")
    panel = (await hall.press(hall.host, "Start")).response
    assert "is for the host" in refused(await hall.press(player, "Call…"))

    def menus():
        return [row.children[0] for row in panel.message.components[:-1]]

    assert (panel.ephemeral, [len(menu.options) for menu in menus()]) == (True, [25] * 4)
    await hall.host.click(panel, label="More (1/2)")
    await hall.host.select(panel, [menus()[1].options[-1].value], custom_id=menus()[1].custom_id)
    assert hall.calls == ["Phrase 129"]
    assert menus()[1].options[-1].label == "Phrase 128"
    await hall.host.click(panel, label="Undo")
    assert "Took back **Phrase 129**" in panel.content
    assert "130 phrases to go" in refused(await hall.type(hall.host, "hall call"))


async def test_the_buttons_are_within_reach_before_any_call_and_after_undos(hall):
    await start(hall)
    assert set(labels(hall.last)) >= ALWAYS
    for command in ("call", "call", "call", "undo", "undo", "undo"):
        options = {"phrase": PHRASES[len(hall.calls)]} if command == "call" else {}
        await hall.type(hall.host, f"hall {command}", **options)
        assert set(labels(hall.last)) >= ALWAYS


@pytest.mark.parametrize("label", ["B1", "O5", "★"])
async def test_a_private_card_says_that_it_has_stopped_and_any_tap_wakes_it(hall, label):
    (player,) = await start(hall, 1)
    cells = phrases_on(hall.card(player))
    await hall.type(hall.host, "hall call", phrase=cells["B1"])
    card = (await hall.type(player, "card")).response
    await player.click(card, label="B1")
    assert "as of <t:" in card.content
    await hall.wait(14 * 60 + 45)
    assert "No longer following" in card.content
    assert card.attachments
    await hall.wait(3600)
    await player.click(card, label=label)
    await hall.type(hall.host, "hall call", phrase=cells["I1"])
    assert f"Latest: **{cells['I1']}**" in card.content
    assert daubed(card) == {"B1"}
