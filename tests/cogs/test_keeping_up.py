"""What is on screen follows every change to the game."""

import pytest

from tests.cogs.test_words import PHRASES, phrases_on, upload
from tests.hall import daubed, refused, said


async def test_open_cards_show_a_pause_and_its_end(hall):
    (player,) = await hall.start(1)
    await hall.call_until_away(hall.card(player), 1)
    private = (await hall.type(player, "card")).response
    for command, paused in (("hall pause", True), ("hall resume", False)):
        await hall.type(hall.host, command)
        assert ["Paused" in card.content for card in (hall.card(player), private)] == [paused] * 2


async def test_a_win_in_a_paused_game_says_that_it_is_still_paused(hall):
    (player,) = await hall.start(1, pattern="line, blackout")
    await hall.call_until_won(player)
    await hall.type(hall.host, "hall pause")
    calls = len(hall.calls)
    await hall.win(player)
    await hall.wait(60)
    assert "still paused" in hall.last.content
    assert "Paused" in hall.card(player).content
    await hall.type(hall.host, "hall resume")
    await hall.wait(8)
    assert len(hall.calls) == calls + 1


async def test_a_claim_that_an_undo_voids_is_withdrawn_and_its_maker_told(hall):
    player, _ = await hall.start(words=upload(PHRASES), caller="host")
    cells = phrases_on(hall.card(player))
    for letter in "BINGO":
        await hall.type(hall.host, "hall call", phrase=cells[f"{letter}1"])
    await hall.type(player, "bingo")
    await hall.type(hall.host, "hall undo")
    assert not [m for m in hall.channel.history() if "called bingo" in m.content]
    assert "claim by **Player 1** no longer stands" in hall.last.content
    assert hall.posts[-1]["allowed_mentions"] == {"parse": [], "users": [player.id]}
    assert "Claims are open" not in hall.card(player).content


async def test_a_tap_does_what_its_button_showed_and_the_other_copy_follows(hall):
    (player,) = await hall.start(1)
    await hall.call_until(lambda: len(hall.called_on(hall.card(player))) == 2)
    first, second = hall.called_on(hall.card(player))
    private = (await hall.type(player, "card")).response
    hall.env.inject_error("PATCH", f"/channels/{player.user.dm_channel.id}/*", status=503)
    await player.click(private, label=first)
    assert daubed(hall.card(player)) == set()  # it has not caught up
    await player.user.click(hall.card(player), label=first)
    assert daubed(hall.card(player)) == daubed(private) == {first}
    await player.click(private, label=second)
    assert daubed(hall.card(player)) == {first, second}
    await player.user.click(hall.card(player), label=first)
    assert daubed(private) == {second}


async def test_a_game_that_the_host_calls_has_no_pace(hall):
    await hall.start(words=upload(PHRASES), caller="host")
    for options in ({}, {"seconds": 5}):
        assert "no pace" in refused(await hall.type(hall.host, "hall pace", **options))


@pytest.mark.parametrize(
    ("typed", "works"),
    [
        ("blackout, line", "line, blackout"),
        ("x, full house, corners", "corners, x, blackout"),
        ("two lines, line", "line, two lines"),
        ("x, x", "x"),
    ],
)
async def test_stages_that_go_backwards_are_refused_with_an_order_that_works(hall, typed, works):
    assert f"Try `{works}`" in refused(await hall.type(hall.host, "hall open", pattern=typed))
    assert "## Bingo" in said(await hall.type(hall.host, "hall open", pattern=works))


async def test_then_works_in_any_case(hall):
    await hall.open(pattern="Line Then Blackout")
    assert "**line**, then **blackout**" in hall.lobby.content
