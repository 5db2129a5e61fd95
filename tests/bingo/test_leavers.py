"""People who are no longer on the server."""

import pytest

from tests.support.hall import refused, said

LOOK_UP = "GET", "/guilds/*/members/*"


async def test_a_leaver_cannot_win_from_their_dm(hall):
    gone, other = await hall.start(buyin="100")
    await hall.call_until_won(gone)
    hall.guild.remove_member(gone)
    assert "no longer on" in said(await gone.user.click(hall.card(gone), label="★"))
    assert not [m for m in hall.channel.history() if "called bingo" in m.content]
    calls = len(hall.calls)
    await hall.wait(20)
    assert len(hall.calls) > calls
    await hall.win(other)
    assert "**Player 2** wins" in hall.last.content
    assert await hall.balance(other) == 1100


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10004), (403, 50001)])
async def test_nothing_but_discords_word_drops_a_member(hall, status, code):
    player, _ = await hall.start()
    await hall.call_until_won(player)
    hall.env.inject_error(*LOOK_UP, status=status, code=code, times=None)
    assert "Bingo!" in said(await player.user.click(hall.card(player), label="★"))
    await hall.wait(10)
    assert "**Player 1** wins" in hall.last.content


async def test_a_leaver_is_not_dealt_into_the_next_round(hall):
    players = await hall.start(3)
    await hall.win(*players)
    hall.guild.remove_member(players[0])
    assert "**2 players**" in said(await hall.next_round())
    assert [len(player.user.dm_channel.history()) for player in players] == [1, 2, 2]


async def test_records_leave_the_board_and_come_back_with_their_owner(hall):
    winner, other = await hall.start()
    await hall.win(winner)
    hall.guild.remove_member(winner)
    text = said(await hall.type(other, "leaderboard"))
    assert "Player 1" not in text
    assert "Nobody is on this board" in text
    hall.guild.add_member(winner.user)
    assert "`1.` **Player 1** · 1 win" in said(await hall.type(other, "leaderboard"))


async def test_a_lobby_outlives_its_host(hall):
    _, second = await hall.open(2, buyin="100")
    await hall.press(hall.host, "Join")
    hall.guild.remove_member(hall.host)
    assert "no host" in said(await hall.press(second, "Start"))
    assert "**2 players** · Host: a former player · Pot: **200 chips**" in hall.lobby.content
    assert await hall.balance(hall.guild.add_member(hall.host.user)) == 1000


async def test_a_night_outlives_its_host(hall):
    player, _ = await hall.start()
    await hall.win(player)
    hall.guild.remove_member(hall.host)
    assert "Host: a former player" in said(await hall.press(player, "Next round"))
    assert "Manage Messages" in refused(await hall.press(hall.member(), "Start"))
