"""Discord's refusals, and what people are told about them."""

import pytest

from tests.support.hall import labels, refused
from tests.support.moderation import deny


async def test_a_voice_channels_chat_takes_connect(hall):
    hall.channel = hall.guild.create_voice_channel("lounge")
    deny(hall, hall.channel, connect=True)
    assert "**Connect**" in refused(await hall.type(hall.host, "hall open"))


async def test_no_chips_move_and_no_game_starts_once_the_bot_cannot_post(hall):
    await hall.open(1, buyin="100")
    deny(hall, hall.channel, send_messages=True)
    late = hall.member()
    assert "**Send Messages**" in refused(await hall.press(late, "Join"))
    assert "**Send Messages**" in refused(await hall.press(hall.host, "Start"))
    assert await hall.balance(late) == 1000


async def test_a_host_whose_dms_are_closed_is_told_in_the_channel(hall):
    await hall.open(1)
    hall.close_dms(hall.host)
    started = await hall.press(hall.host, "Start")
    deny(hall, hall.channel, send_messages=True)
    await hall.wait(8)
    (note,) = started.followups
    assert note.ephemeral
    assert "**Send Messages**" in note.content


async def test_a_host_is_told_even_if_the_first_try_fails_and_the_bot_restarts(hall):
    await hall.start()
    await hall.restart()
    hall.env.inject_error("POST", "/users/@me/channels", status=503)
    hall.env.backend.delete_channel(hall.channel.id)
    await hall.wait(1)
    await hall.restart()
    await hall.wait(60)
    assert hall.dms(hall.host).count("has been deleted") == 1


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 40003)])
async def test_a_card_that_fails_after_next_round_is_sent_again(hall, status, code):
    player, _ = await hall.start()
    await hall.win(player)
    path = f"/channels/{player.user.dm_channel.id}/messages"
    hall.env.inject_error("POST", path, status=status, code=code, times=2)
    await hall.next_round()
    assert len(player.user.dm_channel.history()) == 1
    await hall.wait(31)
    assert len(player.user.dm_channel.history()) == 2


async def test_opening_dms_too_fast_is_not_closed_dms_and_earns_a_rest(hall):
    await hall.open()
    hall.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    players = [hall.member(), hall.member()]
    for player in players:
        answer = await hall.press(player, "Join")
        assert "just now" in refused(answer)
        assert len(labels(answer.response)) == 25
    assert sum(r.path == "/users/@me/channels" for r in hall.env.http_requests) == 1
    await hall.wait(46)
    assert all(hall.card(player) for player in players)


@pytest.mark.parametrize("game", ["coin", "craps"])
async def test_a_bet_whose_reply_is_too_late_is_told_another_way(hall, game):
    options = {"call": "h"} if game == "coin" else {}
    shy = hall.member()
    hall.close_dms(shy)
    for player in (hall.host, shy):
        hall.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        await hall.type(player, game, stake="10", **options)
    assert f"Balance **{await hall.balance(hall.host):,} chips" in hall.dms(hall.host)
    assert f"<@{shy.id}>" in hall.last.content
    assert f"Balance **{await hall.balance(shy):,} chips" in hall.last.content
