"""`/schedule add`: what it reads, what it repeats and what it refuses."""

import re
from datetime import UTC, datetime, time, timedelta

import pytest

from bot.rules.calendar import next_occurrence, zone_named
from bot.services.bingo import schedule
from tests.support.hall import refused
from tests.support.schedule import next_night, set_zone
from tests.support.services import request
from tests.support.words import HIDDEN, save


async def test_a_time_is_read_back_as_it_was_understood(hall):
    added = await hall.type(hall.host, "schedule add", day="Friday", time="19 h 30 Paris")
    assert "Friday 19:30" in refused(added)


@pytest.mark.parametrize(
    ("typed", "read"),
    [("20h", "20:00"), ("20 Uhr", "20:00"), ("19 h 30", "19:30"), ("19:30h", "19:30")],
)
async def test_a_time_is_read_as_each_language_writes_it(db, typed, read):
    friday = 4
    night = await db.write(schedule.add, request(), "Test", friday, f"{typed} Paris", 0)
    assert f"Friday {read}" in str(schedule.when(night))


async def test_suggestions_show_the_readings(hall):
    admin = hall.member(manage_guild=True)

    async def values(*what):
        return [choice["value"] for choice in await admin.autocomplete(hall.channel, *what)]

    await set_zone(hall, "Berlin")
    assert await values("settings", "timezone", "EST") == ["America/New_York"]
    assert await values("schedule add", "time", "9:30") == ["09:30", "21:30"]
    for command in ("hall open", "hall edit"):
        assert await values(command, "lasts", "3 Tage") == ["3 days"]
        (start,) = await values(command, "starts", "Friday 19:30")
        assert re.fullmatch(r"Fri \d+ \w+, 19:30 in Berlin", start)


async def test_adding_lists_what_is_repeated_and_can_drop_the_prize(hall):
    await hall.open(title="Quiz", prize="Pizza", buyin="50", cards=2, layout="3x3")
    await hall.type(hall.host, "hall end")
    planner = hall.member()
    added = await hall.type(planner, "schedule add", day="Friday", time="19:30 UTC")
    for part in ("**Quiz**", "Prize: **Pizza**", "Buy-in: **50 chips**", "2 cards each", "3x3"):
        assert part in refused(added)
    dropped = (await planner.click(added.response, label="Drop the prize")).response
    assert "Pizza" not in dropped.content
    assert "Buy-in" in dropped.content
    await hall.wait((await next_night(hall) - hall.env.now()).total_seconds() - 9 * 60)
    assert "⏰" in hall.lobby.content
    assert "Pizza" not in hall.lobby.content


async def test_it_cannot_be_scheduled_from_an_earlier_game(hall):
    await save(hall, hall.host, "Shore")
    await hall.open(list="Shore")
    await hall.type(hall.host, "challenge open", list="Shore")
    answer = await hall.type(hall.member(), "schedule add", day="Friday", time="19:30 UTC")
    assert HIDDEN in refused(answer)


async def test_a_monthly_night_can_have_any_week_of_the_month(hall):
    night = {"day": "Friday", "time": "19:30 UTC"}
    added = await hall.type(hall.host, "schedule add", **night, every="last")
    assert "the last Friday of the month" in refused(added)
    first = await next_night(hall)
    assert (first + timedelta(weeks=1)).month != first.month
    added = await hall.type(hall.host, "schedule add", **night, every="second")
    assert "the second Friday of the month" in refused(added)


@pytest.mark.parametrize(("nth", "day"), [(1, 5), (2, 12), (4, 26), (5, 26)])
def test_a_month_repeats_the_weekday_and_a_fifth_means_the_last(nth, day):
    after = datetime(2027, 1, 29, 20, tzinfo=UTC).timestamp()
    found = next_occurrence(after, zone_named("UTC"), time(19), 4, nth)
    assert found == datetime(2027, 2, day, 19, tzinfo=UTC).timestamp()


async def test_an_offset_is_shown_as_it_is_typed_and_a_doubtful_time_has_buttons(hall):
    admin = hall.member(manage_guild=True)
    assert "`UTC+2`" in refused(await hall.type(admin, "settings", timezone="UTC+2"))
    asked = await hall.type(admin, "schedule add", day="Friday", time="8:00 UTC+2")
    added = refused(await hall.agree(admin, asked, "20:00 in UTC+2"))
    assert "20:00 `UTC+2`" in added
    assert "Etc/" not in added
