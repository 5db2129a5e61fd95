import hashlib
import re

import discord
import pytest
from click.testing import CliRunner
from simcord.backend.models import Overwrite

from bot.cli import main
from tests.support.hall import labels, refused, said

BALL = r"\b[BINGO]\d\d\b"


async def test_calls_come_at_the_pace_and_only_two_stay(hall):
    await hall.start(pace=5)
    await hall.wait(4.9)
    assert len(hall.calls) == 1
    await hall.wait(15.2)
    assert len(hall.calls) == 5
    assert hall.calls_showing == hall.calls[-2:]
    assert re.findall(BALL, hall.last.content) == hall.calls[:0:-1]
    assert "Call 5 of 75 · Playing for line" in hall.last.content
    assert labels(hall.last) == ["BINGO!", "My card", "Board", "Host"]
    assert not hall.last.embeds


async def test_the_board_lists_the_calls_in_order(hall):
    await hall.start()
    await hall.wait(40)
    for board in (await hall.press(hall.host, "Board"), await hall.type(hall.host, "hall board")):
        assert re.findall(BALL, refused(board)) == hall.calls
        assert hall.picture(board.response).format == "PNG"


async def test_without_history_only_the_current_ball_is_ever_shown(hall):
    (player,) = await hall.start(1, history=False)
    await hall.call_until_away(hall.card(player), 1)
    board = (await hall.press(player, "Board")).response
    for message in (hall.last, hall.card(player), board):
        assert set(re.findall(BALL, message.content)) == {hall.calls[-1]}
        assert "away" not in message.content
    assert re.findall(BALL, board.attachments[0].description) == hall.calls[-1:]
    assert hall.calls_showing == hall.calls[-1:]


async def test_the_revealed_seed_gives_the_hash_and_the_calls(hall):
    hall.next_balls = None
    player, _ = await hall.start()
    (promised,) = re.findall(r"[0-9a-f]{64}", hall.lobby.content)
    await hall.win(player)
    seed = await hall.seed()
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == promised
    assert sum(seed in str(request.json) for request in hall.env.http_requests) == 1
    output = CliRunner().invoke(main, ["verify", seed]).output
    assert promised in output
    assert re.findall(BALL, output)[: len(hall.calls)] == hall.calls


async def test_the_host_pauses_resumes_hurries_and_paces(hall):
    await hall.start()
    await hall.type(hall.host, "hall pause")
    await hall.wait(100)
    assert len(hall.calls) == 1
    assert "already paused" in refused(await hall.type(hall.host, "hall pause"))
    await hall.type(hall.host, "hall resume")
    await hall.wait(8)
    assert len(hall.calls) == 2
    await hall.type(hall.host, "hall next")
    assert len(hall.calls) == 3
    await hall.type(hall.host, "hall pace", seconds=3)
    await hall.wait(9)
    assert len(hall.calls) == 6
    assert "every 3 seconds" in said(await hall.type(hall.host, "hall pace"))


async def test_only_the_host_or_a_moderator_controls_the_game(hall):
    (player,) = await hall.open(1)
    assert "is for the host" in refused(await hall.press(player, "Start"))
    for command in ("start", "pause", "resume", "next", "end"):
        assert "is for the host" in refused(await hall.type(player, f"hall {command}"))
    assert "is for the host" in refused(await hall.type(player, "hall pace", seconds=3))
    await hall.type(hall.member("Moderator", manage_messages=True), "hall start")
    assert len(hall.calls) == 1


async def test_controls_say_why_they_cannot_act(hall):
    for command in ("start", "pause", "resume", "next", "pace", "end", "board", "undo"):
        assert "no bingo game" in refused(await hall.type(hall.host, f"hall {command}"))
    await hall.open()
    assert "Nobody has joined" in refused(await hall.press(hall.host, "Start"))
    assert "not started" in refused(await hall.type(hall.host, "hall next"))
    assert "bot draws" in refused(await hall.type(hall.host, "hall call", phrase="B07"))


@pytest.mark.parametrize("allowed", [True, False])
async def test_calls_are_spoken_where_the_bot_may(hall, allowed):
    right, backend = discord.Permissions(send_tts_messages=True).value, hall.env.backend
    rights = (right, 0) if allowed else (0, right)
    backend.set_overwrite(hall.channel.id, Overwrite(backend.bot_user.id, 1, *rights))
    backend.set_overwrite(hall.channel.id, Overwrite(hall.host.id, 1, right, 0))
    opened = await hall.type(hall.host, "hall open", tts=True)
    assert [("Send TTS" in note.content) for note in opened.followups] == (
        [] if allowed else [True]
    )
    await hall.type(hall.host, "card")
    await hall.press(hall.host, "Start")
    assert hall.posts[-1]["tts"] is allowed


@pytest.mark.parametrize("history", [True, False])
async def test_the_results_board_has_every_call_to_check_against_the_seed(hall, history):
    (player,) = await hall.start(1, history=history)
    await hall.wait(8)
    await hall.wait(8)
    await hall.type(hall.host, "hall end")
    text = refused(await player.click(hall.last, label="Board"))
    assert text == "That game is over, after **3 calls**, in order\n" + " · ".join(hall.calls)
