"""A scheduled night opens on time, waits, or says why it could not."""

import re
from datetime import datetime, timedelta

import pytest

from bot.services.bingo import hosting
from data import schedules
from tests.support.hall import latest, refused
from tests.support.schedule import (
    PUBLIC_THREAD,
    add,
    come_back_at,
    events,
    move_to_thread,
    next_night,
    posted,
    set_zone,
    settings,
    until_opening,
)

MEMBER = "GET", "/guilds/*/members/*"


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


@pytest.mark.parametrize("gone", ["channel", "thread", "parent"])
async def test_a_night_stops_when_its_channel_is_gone(hall, role, gone):
    parent = move_to_thread(hall, PUBLIC_THREAD) if gone != "channel" else None
    await add(hall)
    assert events(hall)
    if gone == "parent":  # Discord deletes its threads too, with no event
        del hall.env.backend.channels[hall.channel.id]
        hall.env.backend.get_guild(hall.guild.id).thread_ids.remove(hall.channel.id)
    hall.env.backend.delete_channel((parent if gone == "parent" else hall.channel).id)
    await hall.wait(5)
    assert not events(hall)
    assert not await hall.env.bot.db.read(schedules.of_guild, hall.guild.id)
    await hall.wait(10 * 86_400)
    assert hall.dms(hall.host).count("its channel has been deleted") == 1
    assert not events(hall)


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10004), (404, 10013)])
async def test_a_night_waits_for_discords_answer(hall, role, status, code):
    await add(hall)
    hall.env.inject_error(*MEMBER, status=status, code=code, times=2)
    await until_opening(hall)
    assert not posted(hall)
    await hall.wait(120)
    assert latest(hall.channel, "Join")


@pytest.mark.parametrize("why", ["did not answer", "timed out", "switched"])
async def test_a_passing_obstacle_costs_only_one_week(hall, role, why):
    await add(hall)
    if why == "did not answer":
        hall.env.inject_error(*MEMBER, status=503, times=10)
    elif why == "timed out":
        until = (hall.starts + timedelta(days=1)).isoformat()
        hall.env.backend.get_member(hall.guild.id, hall.host.id).timed_out_until = until
    else:
        await settings(hall, games_off=["bingo"])
    await hall.wait(4 * 86_400)
    assert not posted(hall)
    assert hall.dms(hall.host).count(why) == 1
    await settings(hall, games_off=[])
    hall.starts += timedelta(days=7)
    await until_opening(hall)
    assert latest(hall.channel, "Join")


async def test_a_night_opens_without_a_role_that_has_been_deleted(hall, role):
    ping = hall.guild.create_role("Bingo", mentionable=True)
    await add(hall, ping=ping)
    hall.env.backend.delete_role(hall.guild.id, ping.id)
    await until_opening(hall)
    assert "<@&" not in latest(hall.channel, "Join").content


@pytest.mark.parametrize("limit", ["MAX_FOR_A_HOST", "MAX_FOR_A_SERVER", "MAX_CALLS_A_SECOND"])
async def test_a_night_waits_for_room_until_its_start(hall, role, monkeypatch, limit):
    await add(hall)
    with monkeypatch.context() as patch:
        patch.setattr(hosting, limit, 0)
        await until_opening(hall)
        await hall.wait(9 * 60)
        assert not posted(hall)
    await hall.wait(27)
    assert latest(hall.channel, "Join")
    assert "could not open" not in hall.dms(hall.host)


async def test_a_night_that_never_finds_room_says_so_once(hall, role, monkeypatch):
    await add(hall)
    monkeypatch.setattr(hosting, "MAX_CALLS_A_SECOND", 0)
    await until_opening(hall)
    await hall.wait(3600)
    assert hall.dms(hall.host).count("could not open") == 1
    assert "as many games" in hall.dms(hall.host)


async def test_the_host_hears_once_of_nights_missed_while_the_bot_was_down(hall, role):
    await add(hall)
    await hall.restart(after=10 * 86_400)
    await hall.wait(60)
    assert hall.dms(hall.host).count("I was offline") == 1
