"""Who controls a night, whoever comes, goes or erases their data."""

import pytest
from sqlalchemy import func, select

from data.tables import marks
from tests.cogs.test_night_roles import champion, has  # noqa: F401
from tests.cogs.test_privacy import erase
from tests.cogs.test_sanctions import sanction
from tests.hall import refused, said

GOES = pytest.mark.parametrize("how", ["leaves", "erases", "is barred"])


async def lose(hall, member, how):
    if how == "leaves":
        hall.guild.remove_member(member)
    elif how == "erases":
        await erase(hall, member)
    else:
        await sanction(hall, member, "Bar from games")


@GOES
async def test_a_player_starts_a_hostless_lobby_and_controls_nothing(hall, how):
    ann, bob = await hall.open(2)
    await lose(hall, hall.host, how)
    stranger = hall.member()
    assert "Manage Messages" in refused(await hall.press(stranger, "Start"))
    assert "no host" in refused(await hall.press(ann, "Start"))
    await hall.wait(40)
    await hall.press(stranger, "Join")
    await hall.press(bob, "Start")
    assert "Manage Messages" in refused(await hall.type(ann, "hall kick", member=bob))
    assert "Manage Messages" in refused(await hall.type(stranger, "hall edit", prize="A car"))
    assert not hall.calls
    await hall.wait(21)
    assert hall.calls
    assert "**3 players** · Host: a former player" in hall.lobby.content
    assert "Manage Messages" in refused(await hall.type(ann, "hall end"))
    assert "is over" in refused(await hall.type(hall.member(manage_messages=True), "hall end"))


@GOES
async def test_a_hostless_night_goes_on_with_no_prize_or_role(hall, champion, how):  # noqa: F811
    ann, bob = await hall.open(2)
    await hall.type(hall.host, "hall plan", rounds="line; line: A hat", winner_role=champion)
    await hall.press(hall.host, "Start")
    await hall.win(ann)
    await lose(hall, hall.host, how)
    assert "Manage Messages" in refused(await hall.press(hall.member(), "Next round"))
    assert "Manage Messages" in refused(await hall.press(bob, "End the night"))
    hall._since = len(hall.env.http_requests)
    lobby = said(await hall.press(bob, "Next round"))
    assert "Host: a former player" in lobby
    assert "A hat" not in lobby
    await hall.press(bob, "Start")
    await hall.wait(61)
    hall.host = hall.member(manage_messages=True)
    await hall.win(bob)
    assert (has(hall, ann, champion), has(hall, bob, champion)) == (True, False)


@GOES
async def test_a_cohost_inherits_the_night_between_rounds(hall, how):
    (ann,) = await hall.start(1)
    await hall.type(hall.host, "hall cohost", member=(friend := hall.member("Friend")))
    await hall.type(hall.host, "hall end")
    await lose(hall, hall.host, how)
    assert "is for the host" in refused(await hall.press(ann, "Next round"))
    assert "Host: Friend" in said(await hall.press(friend, "Next round"))


async def test_a_cohost_who_has_left_too_does_not_hold_the_night(hall):
    (ann,) = await hall.open(1)
    await hall.type(hall.host, "hall cohost", member=(friend := hall.member()))
    for member in (hall.host, friend):
        hall.guild.remove_member(member)
    assert "no host" in refused(await hall.press(ann, "Start"))


async def test_a_kick_outlasts_an_erasure_and_not_the_night(hall):
    pest, _ = await hall.start()
    await hall.type(hall.host, "hall kick", member=pest)
    await hall.type(hall.host, "hall end")
    await erase(hall, pest)
    await hall.next_round()
    assert "unseated you" in refused(await hall.press(pest, "Join"))
    await hall.type(hall.host, "hall end")
    await hall.wait(32 * 86_400)
    count = select(func.count()).select_from(marks)
    assert await hall.env.bot.db.read(lambda db: db.scalar(count)) == 0
