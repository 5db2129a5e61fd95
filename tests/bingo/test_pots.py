"""Nobody wins a pot or a ranking unfairly, or gets a stake back by their own act."""

import pytest

from tests.support.hall import labels, latest, refused, said
from tests.support.words import call_a_row, start

LOOK_UP = "GET", "/guilds/*/members/*"


async def erase(hall, member):
    panel = (await hall.type(member, "mydata")).response
    for label in ("Erase", "Yes, erase it all"):
        await member.click(panel, label=label)


async def test_someone_who_was_kicked_and_refunded_pays_to_come_back(hall):
    players = await hall.start(3, buyin="100")
    await hall.type(hall.host, "hall kick", member=players[0])
    await hall.type(hall.host, "hall cohost", member=players[0])
    assert "paid 100 chips" in refused(await hall.press(players[0], "Join"))
    await hall.win(players[0])
    assert [await hall.balance(player) for player in players] == [1200, 900, 900]
    assert "Prize: **300 chips**" in hall.last.content


async def test_a_loser_who_erases_their_data_leaves_their_stake_in_the_pot(hall):
    winner, loser = await hall.start(buyin="1000")
    await hall.call_until_won(winner)
    await hall.type(winner, "bingo")
    await erase(hall, loser)
    await hall.wait(10)
    assert [await hall.balance(player) for player in (winner, loser)] == [2000, 0]


async def test_a_paused_game_with_a_pot_resumes_by_itself(hall):
    winner, _ = await hall.start(buyin="100")
    assert "resumes by itself" in said(await hall.type(hall.host, "hall pause"))
    await hall.wait(30 * 60 + 8)
    assert len(hall.calls) == 2
    assert not [m for m in hall.channel.history() if "Paused" in m.content]
    await hall.win(winner)
    assert await hall.balance(winner) == 1100


@pytest.mark.parametrize(("earned", "by_a_friend"), [(False, False), (True, False), (False, True)])
async def test_a_host_who_plays_and_ends_the_game_forfeits_their_stake(hall, earned, by_a_friend):
    players = await hall.open(2, buyin="100")
    await hall.press(hall.host, "Join")
    await hall.press(hall.host, "Start")
    if earned:
        await hall.call_until_won(players[0])
    await hall.type(hall.host, "hall cohost", member=(friend := hall.member()))
    assert "unseated" not in refused(await hall.type(friend, "hall kick", member=players[1]))
    await hall.type(friend if by_a_friend else hall.host, "hall end")
    await hall.wait(10)
    assert "forfeits" in hall.last.content
    assert [await hall.balance(each) for each in (hall.host, *players)] == [900, 1050, 1050]


@pytest.mark.parametrize("claim", ["auto", "by DM"])
async def test_a_banned_member_is_not_paid_though_the_first_look_ups_fail(hall, claim):
    gone, other = await hall.start(buyin="100", claim="auto" if claim == "auto" else "manual")
    card = hall.card(gone)
    await hall.call_until_away(card, 1)
    hall.guild.remove_member(gone)
    hall.env.inject_error(*LOOK_UP, status=503, times=3)
    await hall.call(*hall.needs(card))
    if claim == "by DM":
        await gone.user.click(hall.card(gone), label="★")
    await hall.wait(10)
    assert any("no longer in the game" in post["content"] for post in hall.posts)
    await hall.win(other)
    assert "**Player 2** wins" in hall.last.content
    assert await hall.balance(other) == 1100


async def test_a_member_who_is_banned_during_the_claim_window_is_not_paid(hall):
    gone, _ = await hall.start(buyin="100")
    await hall.call_until_won(gone)
    await hall.type(gone, "bingo")
    await hall.wait(8)
    hall.guild.remove_member(gone)
    await hall.wait(2)
    assert "no longer in the game" in hall.last.content
    assert "Pot: **200 chips**" in hall.lobby.content


async def test_the_callers_win_is_not_ranked_and_a_rivals_is(hall):
    (rival,) = await start(hall, 1, pattern="line, two lines")
    await hall.type(hall.host, "card")
    await call_a_row(hall, hall.host)
    await hall.restart()
    await hall.type(hall.host, "bingo")
    await hall.wait(10)
    assert "chose the calls is not ranked" in hall.last.content
    assert "No ranked games" in said(await hall.type(hall.host, "stats"))
    assert "1 game" in said(await hall.type(rival, "stats"))


async def test_a_kicked_player_is_no_rival(hall):
    winner, kicked = await hall.start()
    await hall.type(hall.host, "hall kick", member=kicked)
    await hall.win(winner)
    assert "practice" in hall.last.content
    assert "No ranked games" in said(await hall.type(winner, "stats"))


@pytest.mark.parametrize("redraws", [True, False])
async def test_no_button_charges_a_price_that_it_did_not_show(hall, redraws):
    ann, bob = await hall.start(buyin="50")
    await hall.win(ann)
    await hall.next_round()
    if not redraws:
        hall.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await hall.type(hall.host, "hall edit", buyin="400")
    for person, message in ((bob.user, latest(bob.user.dm_channel, "Join")), (ann, hall.lobby)):
        assert ("400 chips" in message.content) == redraws
        answer = await person.click(message, label="Join")
        if not redraws:
            assert "costs 400 chips" in said(answer)
            answer = await person.click(answer.response, label="Join")
        assert "paid 400 chips" in said(answer)
    assert [await hall.balance(player) for player in (ann, bob)] == [650, 550]


async def test_an_invitation_and_the_lobby_follow_a_buy_in_that_is_dropped(hall):
    ann, bob = await hall.start(buyin="50")
    await hall.win(ann)
    await hall.next_round()
    await hall.type(hall.host, "hall edit", buyin="none")
    assert "pay in" not in hall.lobby.content
    assert "players are in" not in hall.lobby.content
    assert "chips" not in latest(bob.user.dm_channel, "Join").content
    await hall.press(ann, "Join")
    await hall.type(hall.host, "hall end")
    assert "You joined" in hall.dms(ann)
    assert "can no longer be joined" in hall.dms(bob)
    assert not [m for p in (ann, bob) for m in p.user.dm_channel.history() if "Join" in labels(m)]


async def test_the_pot_closes_at_the_start_to_all_whose_stake_is_not_in_it(hall):
    looker, leaver, _ = await hall.open(3, buyin="100")
    await hall.press(looker, "Leave")
    await hall.type(hall.host, "hall cohost", member=(friend := hall.member()))
    await hall.press(hall.host, "Start")
    await hall.press(leaver, "Leave")
    for late in (looker, friend):
        assert "pot closed" in refused(await hall.press(late, "Join"))
    assert "You're in" in refused(await hall.press(leaver, "Join"))
    assert [await hall.balance(each) for each in (looker, leaver)] == [1000, 900]


async def test_someone_who_is_let_back_pays_what_they_were_refunded(hall):
    winner, kicked = await hall.start(buyin="100", pattern="line, blackout")
    await hall.win(winner)
    kick = await hall.type(hall.host, "hall kick", member=kicked)
    assert "50 chips returned" in refused(kick)
    assert "returned" not in refused(await hall.type(hall.host, "hall kick", member=kicked))
    await hall.host.click(kick.response, label="Let them back")
    assert "paid 50 chips" in refused(await hall.press(kicked, "Join"))
    assert await hall.balance(kicked) == 900


async def test_those_who_play_for_a_pot_can_pause_it_for_five_minutes_in_all(hall):
    await hall.open(1, buyin="100")
    await hall.press(hall.host, "Join")
    await hall.type(hall.host, "hall cohost", member=(friend := hall.member()))
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall pause")
    await hall.wait(200)
    await hall.type(hall.host, "hall resume")
    await hall.type(friend, "hall pause")
    await hall.restart()
    await hall.wait(95)
    assert len(hall.calls) == 1
    await hall.wait(15)
    assert len(hall.calls) == 2
    assert "five minutes" in refused(await hall.type(hall.host, "hall pause"))
    assert "Paused" in said(await hall.type(hall.member(manage_messages=True), "hall pause"))


@pytest.mark.parametrize("stall", ["pause", "pace"])
async def test_restarting_the_wait_for_a_call_does_not_hold_a_pot(hall, stall):
    await hall.open(1, buyin="100", pace=120)
    await hall.press(hall.host, "Join")
    await hall.press(hall.host, "Start")
    for _ in range(5):
        await hall.wait(110)
        if stall == "pace":
            await hall.type(hall.host, "hall pace", seconds=120)
        else:
            await hall.type(hall.host, "hall pause")
            await hall.type(hall.host, "hall resume")
    assert len(hall.calls) > 1


@pytest.mark.parametrize(
    ("claim", "looks", "wins"), [("manual", False, 1), ("manual", True, 2), ("auto", False, 2)]
)
async def test_a_rival_is_someone_who_did_something_in_the_round(hall, claim, looks, wins):
    winner, other = await hall.start(daub="auto", claim=claim)
    await hall.win(winner)
    await hall.next_round()
    await hall.press(hall.host, "Start")
    if looks:
        await hall.type(other, "card")
    await hall.win(winner)
    assert ("practice" in hall.last.content) == (wins == 1)
    assert f"**Player 1** · {wins} win" in said(await hall.type(winner, "leaderboard"))
