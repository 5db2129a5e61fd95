"""Weekly nights, and the server's time zone."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.hall import latest, refused

LONDON = ZoneInfo("Europe/London")


async def come_back_at(hall, *when):
    """The bot is down until then, by London's clocks."""
    then = datetime(hall.env.now().year + when[0], *when[1:], tzinfo=LONDON)
    await hall.restart(after=(then - hall.env.now()).total_seconds())
    await hall.wait(1)


async def next_night(hall):
    text = refused(await hall.type(hall.host, "schedule list"))
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+)", text)[1]), UTC)


async def set_zone(hall, zone):
    return refused(
        await hall.type(hall.member("Admin", manage_guild=True), "settings", timezone=zone)
    )


@pytest.mark.parametrize(
    ("typed", "read"),
    [("20h", "20:00"), ("20 Uhr", "20:00"), ("19 h 30", "19:30"), ("19:30h", "19:30")],
)
async def test_a_time_is_read_as_each_language_writes_it(hall, typed, read):
    added = await hall.type(hall.host, "schedule add", day="Friday", time=f"{typed} Paris")
    assert f"Friday {read}" in refused(added)


async def test_a_weekly_night_opens_pings_and_starts_itself(hall):
    hall.host = hall.member("Planner", create_events=True)
    await hall.open(title="Quiz", layout="3x3")
    await hall.type(hall.host, "hall end")
    role = hall.guild.create_role("Bingo", mentionable=True)
    assert "Friday 19:30" in refused(
        await hall.type(hall.host, "schedule add", day="Friday", time="7:30pm UTC", role=role)
    )
    first = await next_night(hall)
    await hall.restart(after=(first - hall.env.now()).total_seconds() - 11 * 60)
    await hall.wait(30)
    assert not latest(hall.channel, "Join")
    await hall.wait(40)
    assert re.search("Quiz.*3x3.*⏰", hall.lobby.content, re.S)
    assert hall.posts[-1]["allowed_mentions"]["roles"] == [role.id]
    await hall.press(hall.member(), "Join")
    await hall.wait(10 * 60)
    assert hall.calls
    assert await next_night(hall) == first + timedelta(days=7)
    events = [
        r.json
        for r in hall.env.http_requests
        if r.method == "POST" and "scheduled-events" in r.path
    ]
    assert [datetime.fromisoformat(e["scheduled_start_time"]) for e in events] == [
        first,
        first + timedelta(days=7),
    ]


async def test_a_night_keeps_its_local_time_and_is_skipped_if_missed(hall):
    assert "Europe/London" in await set_zone(hall, "london")
    await hall.type(hall.host, "schedule add", day="Friday", time="19:30")
    for month, utc_hour in ((2, 19), (6, 18), (11, 19)):
        await come_back_at(hall, 1, month, 1, 12)
        night = await next_night(hall)
        assert (night.weekday(), night.hour, night.minute) == (4, utc_hour, 30)
        assert timedelta(0) < night - hall.env.now() <= timedelta(days=7)
    assert not latest(hall.channel, "Join")


async def test_only_its_host_or_a_moderator_deletes_a_night(hall):
    for day in ("Monday", "Friday"):
        await hall.type(hall.host, "schedule add", day=day, time="20:00 UTC")
    assert "several" in refused(await hall.type(hall.host, "schedule delete"))
    assert "for the host" in refused(await hall.type(hall.member(), "schedule delete", night="1"))
    assert "Friday" in refused(await hall.type(hall.host, "schedule delete", night="friday"))
    assert "Monday" in refused(await hall.type(hall.host, "schedule delete"))
    await hall.wait(8 * 86_400)
    assert not latest(hall.channel, "Join")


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


@pytest.mark.parametrize("zone", ["Pacific Ocean", "Mars/Olympus", "../../etc/passwd", "UTC+99"])
async def test_an_unknown_zone_is_refused(hall, zone):
    assert "Europe/London" in await set_zone(hall, zone)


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
