"""Wins that are struck out, games that run out of players, and what older messages then say."""

import re

import pytest

from tests.cogs.test_long_games import ROW, mark_a_row_and_claim, start
from tests.cogs.test_paper import call_a_line, check, printed
from tests.cogs.test_voice import WORDS
from tests.hall import daubed, labels, latest, refused, said

HOUR = 3600


def public(hall):
    return "\n".join(m.content for m in hall.channel.history() if not m.flags.ephemeral)


async def finish_in_turn(hall, players):
    posts = []
    for player in players:
        posts.append(await mark_a_row_and_claim(hall, player))
        await hall.wait(11)
    return posts


async def test_a_mark_keeps_a_self_marked_game_open(hall):
    player, _ = await start(hall, caller="players")
    await hall.wait(3 * HOUR - 90)
    await player.user.click(hall.card(player), label="B1")
    await hall.wait(3 * HOUR - 1)
    assert "is over" not in public(hall)
    await hall.wait(2)
    assert "nothing happening" in hall.last.content


async def test_a_paused_self_marked_game_takes_no_marks_or_claims(hall):
    player, _ = await start(hall, caller="players")
    for cell in ROW:
        await player.user.click(hall.card(player), label=cell)
    await hall.type(hall.host, "hall pause")
    await player.user.click(hall.card(player), label="B2")
    assert daubed(hall.card(player)) == set(ROW)
    assert "paused" in refused(await hall.type(player, "bingo"))
    await hall.type(hall.host, "hall resume")
    assert "Bingo!" in refused(await hall.type(player, "bingo"))


async def test_rejecting_the_winner_corrects_every_post(hall):
    players = await start(hall, 5, caller="players", winners="everyone")
    claims = await finish_in_turn(hall, players[:3])
    await hall.host.click(claims[0], label="Reject")
    await finish_in_turn(hall, players[3:4])
    places = re.findall(r"\*\*Player (\d)\*\* finishes \*\*(\w+)", public(hall))
    assert places == [("2", "1st"), ("3", "2nd"), ("4", "3rd")]
    assert re.findall(r"\*\*Player (\d)\*\* wins", public(hall)) == ["2"]
    assert "rejected" in refused(await hall.type(hall.host, "hall check", member=players[0]))
    await hall.restart()
    assert "Change one of its marks" in refused(await hall.type(players[0], "bingo"))
    assert "Rejected" in hall.card(players[0]).content
    await players[0].user.click(hall.card(players[0]), label="B2")
    assert "4th" in refused(await hall.type(players[0], "bingo"))


@pytest.mark.parametrize("why_not", [None, "night ended", "left"])
async def test_a_rejection_after_the_end_reopens_only_a_game_that_can_go_on(hall, why_not):
    players = await start(hall, 3, caller="players", winners="everyone")
    claims = await finish_in_turn(hall, players[:2])
    if why_not == "left":
        await hall.press(players[0], "Leave")
    await finish_in_turn(hall, players[2:])
    if why_not == "night ended":
        await hall.press(hall.host, "End the night")
    await hall.host.click(claims[0], label="Reject")
    assert ("This game is over" in hall.lobby.content) == bool(why_not)
    assert bool(latest(hall.channel, "Next round")) == bool(why_not)
    assert ("in order**\n`1.` Player 2\n`2.` Player 3" in public(hall)) == bool(why_not)
    assert "Player 1** w" not in public(hall)


async def test_a_paper_card_in_second_place_is_promoted_before_a_member_in_third(hall):
    players = await hall.open(3, words=WORDS, caller="players", winners="everyone")
    (serial,) = await printed(hall, 1)
    await hall.press(hall.host, "Start")
    (claim,) = await finish_in_turn(hall, players[:1])
    await hall.wait(90)
    await check(hall, serial, name="Gran")
    await finish_in_turn(hall, players[1:2])
    await hall.host.click(claim, label="Reject")
    assert "**Gran** wins" in public(hall)
    assert "**Player 2** finishes **2nd**" in public(hall)


@pytest.mark.parametrize("how", ["leaves", "is kicked"])
async def test_a_game_for_places_ends_with_its_last_unfinished_player(hall, how):
    winner, last = await hall.start(winners="everyone")
    await hall.win(winner)
    if how == "leaves":
        await hall.press(last, "Leave")
    else:
        await hall.type(hall.host, "hall kick", member=last)
    assert "everyone has finished" in public(hall)


async def test_a_late_paper_win_keeps_the_results_buttons_and_can_be_renamed_or_rejected(hall):
    (player,) = await hall.open(1, words=WORDS, caller="host", layout="3x3")
    (serial,) = await printed(hall, 1)
    await hall.press(hall.host, "Start")
    for number in range(30):
        await hall.type(hall.host, "hall call", phrase=f"Phrase number {number}")
    await hall.type(player, "bingo")
    await hall.wait(10)
    for name in ("Grna", "Gran"):
        await check(hall, serial, name=name)
        await hall.wait(120)
    assert "Grna" not in public(hall)
    assert "**Player 1**, **Gran** share" in latest(hall.channel, "Next round").content
    await hall.press(hall.host, "Reject")
    assert "Gran" not in public(hall)
    assert "End the night" in labels(latest(hall.channel, "Next round"))


async def test_rejecting_the_only_paper_winner_plays_on_and_counts_the_game_once(hall):
    winner, _ = await hall.open(2)
    ((serial, numbers),) = (await printed(hall, 1)).items()
    await hall.press(hall.host, "Start")
    await call_a_line(hall, numbers)
    entered = await check(hall, serial, name="Gran")
    await hall.wait(10)
    await hall.host.click(entered.response, label="Reject")
    assert "wins" not in public(hall)
    await hall.win(winner)
    assert "1 game · 1 win" in said(await hall.type(winner, "stats"))


async def test_a_replaced_private_card_stops_looking_live(hall):
    (player,) = await hall.start(1)
    old, new = [(await hall.type(player, "card")).response for _ in range(2)]
    assert "No longer following" in old.content
    assert "as of <t:" in new.content


@pytest.mark.parametrize("how", ["kick", "leave", "edit"])
async def test_a_card_that_is_out_of_play_says_so(hall, how):
    player, _ = await hall.open(2, cards=2)
    private = (await hall.type(player, "card")).followups[0]
    if how == "kick":
        await hall.type(hall.host, "hall kick", member=player)
    elif how == "leave":
        await hall.press(player, "Leave")
    else:
        await hall.type(hall.host, "hall edit", cards=1)
    assert "no longer in play" in private.content
    assert not labels(private)
    in_play = [m for m in player.user.dm_channel.history() if "★" in labels(m)]
    assert len(in_play) == (1 if how == "edit" else 0)


async def test_a_closed_claim_window_is_not_offered_in_the_next_stage(hall):
    winner, _ = await hall.start(pattern="line, blackout")
    await hall.win(winner)
    assert "seconds to press" not in public(hall)
    assert "Next, on the same cards" in public(hall)
    await hall.type(hall.host, "hall end")
    assert "Next, on the same cards" not in public(hall)


async def test_a_lobby_edit_that_fails_is_finished_after_a_restart_with_its_picture(hall):
    await hall.open(1)
    hall.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=2)
    await hall.type(hall.host, "hall edit", pattern="x")
    await hall.restart()
    await hall.wait(5)
    assert "**x**" in hall.lobby.content
    assert "both diagonals" in hall.lobby.attachments[0].description
