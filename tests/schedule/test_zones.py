"""The server's time zone, and a night's own."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.reading.zones import parse_zone
from bot.rules.errors import RuleError
from tests.support.hall import latest, refused
from tests.support.schedule import LONDON, come_back_at, next_night, set_zone


async def test_daily_follows_the_zone_and_changing_zone_never_gives_a_second(hall):
    await come_back_at(hall, 1, 1, 10, 12)
    ann = hall.member()
    await hall.type(ann, "daily")
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC+13", "Asia/Tokyo"):
        await set_zone(hall, zone)
        await hall.type(ann, "daily")
        assert await hall.balance(ann) == 1500
    await come_back_at(hall, 1, 1, 11, 14, 50)
    await hall.type(ann, "daily")
    assert await hall.balance(ann) == 2000
    await come_back_at(hall, 1, 1, 11, 15, 10)  # past midnight in Tokyo
    await hall.type(ann, "daily")
    assert await hall.balance(ann) == 2500


async def test_an_unknown_zone_is_refused(hall):
    assert "Europe/London" in await set_zone(hall, "Mars/Olympus")


@pytest.mark.parametrize("zone", ["Pacific Ocean", "Mars/Olympus", "../../etc/passwd", "UTC+99"])
def test_each_unknown_zone_gets_an_example(zone):
    with pytest.raises(RuleError, match="Europe/London"):
        parse_zone(zone)


async def test_a_clock_time_opens_nothing_until_there_is_a_zone(hall):
    await hall.type(hall.member(manage_guild=True), "settings", language="en")
    for result in (
        await hall.type(hall.host, "hall open", starts="19:30"),
        await hall.type(hall.host, "schedule add", day="Friday", time="19:30"),
    ):
        assert re.search("`19:30 Berlin`.*Manage Server", refused(result))
    assert not latest(hall.channel, "Join")
    await hall.open(starts="19:30 Berlin")
    at = int(re.search(r"Starts <t:(\d+)", hall.lobby.content)[1])
    assert f"{datetime.fromtimestamp(at, ZoneInfo('Europe/Berlin')):%H:%M}" == "19:30"


async def test_a_night_with_its_own_zone_keeps_it(hall):
    await hall.type(hall.host, "schedule add", day="Friday", time="19:30 London")
    await set_zone(hall, "Tokyo")
    assert f"{(await next_night(hall)).astimezone(LONDON):%a %H:%M}" == "Fri 19:30"
    again = await hall.type(hall.host, "schedule add", day="Friday", time="20:30 Berlin")
    assert "has a night at that time" in refused(again)


@pytest.mark.parametrize(("zone", "hours"), [("UTC", 0), ("UTC-1", 1), ("UTC+1", -1)])
async def test_saving_the_zone_leaves_an_open_night_alone(hall, zone, hours):
    await set_zone(hall, "UTC")
    await hall.type(hall.host, "schedule add", day="Friday", time="19:30")
    first = await next_night(hall)
    await hall.wait((first - hall.env.now()).total_seconds() - 9 * 60)
    lobby = hall.lobby.content
    await set_zone(hall, zone)
    await hall.wait(1)
    assert hall.lobby.content == lobby
    assert await next_night(hall) == first + timedelta(days=7, hours=hours)
    await hall.wait(3 * 3600)
    assert sum("⏰" in (post.get("content") or "") for post in hall.posts) == 1
    assert "could not open" not in hall.dms(hall.host)
