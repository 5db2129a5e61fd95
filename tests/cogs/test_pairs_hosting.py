"""Plans, bars, watch parties and monthly nights, where they meet the rest of the hall."""

from datetime import timedelta

from tests.challenge import Event
from tests.cogs.test_crowd import party, reports, tap
from tests.cogs.test_privacy import erase
from tests.cogs.test_sanctions import sanction
from tests.cogs.test_schedule import next_night
from tests.hall import refused


async def test_a_plan_form_that_outlasts_its_lobby_offers_no_prize_twice(hall):
    await hall.open(1, prize="A mug")
    form = await hall.type(hall.host, "hall plan")
    await hall.press(hall.host, "Start")
    answer = await hall.host.submit_modal(form, {"rounds": "line: A mug\nx: A hat"})
    assert "has started since" in refused(answer)
    again = await hall.host.click(answer.response, label="Edit the plan")
    assert "A hat" in str(again.modal)
    assert "is saved" in refused(await hall.host.submit_modal(again, {"rounds": "x: A hat"}))


async def test_a_plan_and_a_kick_follow_the_night_past_a_lobby_that_closed(hall):
    ada, _ = await hall.start(2)
    await hall.type(hall.host, "hall end")
    await hall.next_round()
    await hall.type(hall.host, "hall end")
    await hall.type(hall.host, "hall plan", rounds="x: A hat")
    await hall.type(hall.host, "hall kick", member=ada)
    await hall.next_round()
    assert "A hat" in hall.lobby.content
    assert "unseated you" in refused(await hall.press(ada, "Join"))
    await hall.type(hall.host, "hall end")
    await hall.press(hall.host, "End the night")
    await hall.type(hall.host, "hall plan", rounds="line: A cake")
    assert "A cake" in hall.lobby.content


async def test_a_bar_takes_the_controls_from_a_cohost_and_a_host(hall):
    cheat = hall.member("Cheat")
    await hall.start(2)
    await hall.type(hall.host, "hall cohost", member=cheat)
    await sanction(hall, cheat, "Bar from games")
    assert "is barred" in refused(await hall.type(cheat, "hall end"))
    assert "is barred" in refused(await hall.type(hall.host, "hall cohost", member=cheat))
    await hall.type(hall.host, "hall end")
    await sanction(hall, hall.host, "Bar from games")
    assert "is barred" in refused(await hall.type(hall.host, "hall export"))


async def test_a_lobby_does_not_wait_for_someone_who_is_barred(hall):
    cheat, _ = await hall.start(2, buyin="10")
    await hall.type(hall.host, "hall end")
    await hall.next_round()
    await sanction(hall, cheat, "Bar from games")
    await hall.wait(6)
    assert "Yet to pay in: Player 2" in hall.lobby.content


async def test_a_barred_host_cannot_judge_or_edit_their_challenge(hall):
    event = Event(hall)
    await event.open(reviewed=True)
    post = await event.submit(hall.host, "a1")
    await sanction(hall, hall.host, "Bar from games")
    assert "is barred" in refused(await hall.host.click(post, label="Approve"))
    assert "is barred" in refused(await hall.type(hall.host, "challenge edit", title="Mine"))
    await hall.member(manage_messages=True).click(post, label="Approve")
    assert "Approved" in event.now_says(post)


async def test_an_erasure_closes_a_report_and_lowers_the_majority(hall):
    ada, bob = await party(hall, 2)
    await tap(hall, ada, "Phrase A")
    await tap(hall, bob, "Phrase B")
    await hall.wait(3)
    await erase(hall, bob)
    await hall.wait(3)
    assert (hall.calls, reports(hall)) == (["Phrase A"], [])


async def test_a_monthly_night_can_have_any_week_of_the_month(hall):
    night = {"day": "Friday", "time": "19:30 UTC"}
    added = await hall.type(hall.host, "schedule add", **night, every="last")
    assert "the last Friday of the month" in refused(added)
    first = await next_night(hall)
    assert (first + timedelta(weeks=1)).month != first.month
    added = await hall.type(hall.host, "schedule add", **night, every="second")
    assert "the second Friday of the month" in refused(added)
