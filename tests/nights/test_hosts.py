"""Co-hosts and kicks, and who controls a night whose host has gone."""

import pytest
from sqlalchemy import func, select

from data.tables import marks
from tests.support.hall import refused, said
from tests.support.moderation import sanction
from tests.support.nights import has
from tests.support.privacy import erase

GOES = pytest.mark.parametrize("how", ["leaves", "erases", "is barred"])


async def lose(hall, member, how):
    if how == "leaves":
        hall.guild.remove_member(member)
    elif how == "erases":
        await erase(hall, member)
    else:
        await sanction(hall, member, "Bar from games")


async def test_a_cohost_has_the_controls_all_night(hall):
    ann, bob = await hall.open(2, layout="3x3", pattern="line")
    assert "is for the host" in refused(await hall.type(bob, "hall cohost", member=bob))
    assert "co-host" in said(await hall.type(hall.host, "hall cohost", member=ann))
    await hall.restart()
    await hall.press(ann, "Start")
    await hall.win(bob)
    assert "Host: Host, with Player 1" in said(await hall.press(ann, "Next round"))
    assert "changed" in refused(await hall.type(ann, "hall edit", pace=9))


async def test_a_kick_returns_the_buy_in_and_lasts_the_night(hall):
    ann, _, cat = await hall.open(3, buyin="100", layout="3x3", pattern="line")
    assert "is for the host" in refused(await hall.type(ann, "hall kick", member=cat))
    assert "100 chips returned" in refused(await hall.type(hall.host, "hall kick", member=cat))
    await hall.wait(10)
    assert await hall.balance(cat) == 1000
    assert "unseated you" in hall.dms(cat)
    await hall.press(hall.host, "Start")
    assert "unseated you" in refused(await hall.type(cat, "bingo"))
    await hall.win(ann)
    await hall.next_round()
    assert "You're in" not in refused(await hall.press(cat, "Join"))
    await hall.type(hall.host, "hall end")
    await hall.open()
    assert "You're in" in refused(await hall.press(cat, "Join"))


async def test_a_kick_cannot_dodge_a_claim(hall):
    ann, _ = await hall.start(buyin="100")
    await hall.call_until_won(ann)
    assert "unseated for" not in refused(await hall.type(hall.host, "hall kick", member=ann))
    await hall.type(ann, "bingo")
    assert "unseated for" not in refused(await hall.type(hall.host, "hall kick", member=ann))
    await hall.wait(10)
    assert await hall.balance(ann) == 1100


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
async def test_a_hostless_night_goes_on_with_no_prize_or_role(hall, champion, how):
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


async def test_a_kick_between_rounds_holds_until_it_is_undone(hall):
    ann, bob = await hall.start()
    await hall.win(ann)
    kicked = await hall.type(hall.host, "hall kick", member=bob)
    assert "**1 player**" in said(await hall.next_round())
    assert "unseated you" in refused(await hall.press(bob, "Join"))
    await hall.host.click(kicked.response, label="Let them back")
    assert "You're in" in refused(await hall.press(bob, "Join"))
    assert "is for the host" in refused(await hall.press(bob, "Start"))


async def test_a_cohost_is_removed_and_keeps_their_seat(hall):
    ann, bob = await hall.open(2)
    await hall.type(hall.host, "hall cohost", member=ann)
    assert "is for the host" in refused(await hall.press(bob, "Remove co-host"))
    await hall.press(hall.host, "Remove co-host")
    assert "is for the host" in refused(await hall.press(ann, "Start"))
    assert "**2 players** · Host: Host\n" in hall.lobby.content
