"""The Discord event that announces a scheduled night."""

from datetime import timedelta

import pytest

from data import schedules
from tests.support.hall import latest
from tests.support.moderation import sanction
from tests.support.privacy import erase, stored
from tests.support.schedule import (
    PUBLIC_THREAD,
    VIEW,
    add,
    archive,
    events,
    grant,
    make_private,
    move_to_thread,
    overwrite,
    settings,
    until_opening,
)

WITHDRAWAL = "DELETE", "/guilds/*/scheduled-events/*"


async def test_an_event_takes_the_hosts_right_each_week(hall, role):
    grant(hall, role)
    assert "you do not have **Create Events**" in await add(hall)
    assert not events(hall)
    grant(hall, role, create_events=True)
    await until_opening(hall)
    assert events(hall) == ["Secret"] * 2  # tonight's, and next week's
    grant(hall, role)
    hall.starts += timedelta(days=7)
    await until_opening(hall)
    assert events(hall) == ["Secret"]


async def test_a_channel_that_is_hidden_from_one_role_has_no_event(hall, role):
    overwrite(hall, hall.guild.create_role("Guests"), deny=VIEW)
    assert "not everyone can view" in await add(hall)
    assert not events(hall)


@pytest.mark.parametrize("by", ["overwrite", "role"])
async def test_an_event_is_withdrawn_when_its_channel_becomes_private(hall, role, by):
    assert "among the server's events" in await add(hall)
    assert events(hall) == ["Secret"]
    overwrite(hall, role, allow=VIEW)
    if by == "role":
        grant(hall, hall.guild.default_role, send_messages=True)
    else:
        make_private(hall, role)
    await hall.wait(1)
    assert not events(hall)
    await until_opening(hall)
    assert latest(hall.channel, "Join")
    assert not events(hall)


async def test_a_stored_event_of_a_private_channel_is_withdrawn_at_the_start(hall, role):
    make_private(hall, role)
    await add(hall)
    (night,) = await hall.env.bot.db.read(schedules.of_guild, hall.guild.id)
    event = hall.guild.create_scheduled_event(
        "Secret", start_time=hall.starts.isoformat(), entity_type=3, location="#bingo"
    )
    night.event_id, night.event_at = event.id, night.next_at
    await hall.env.bot.db.write(schedules.put, night)
    hall.env.inject_error(*WITHDRAWAL, status=503)
    await hall.restart()
    await hall.wait(1)
    assert events(hall)
    await hall.wait(60)
    assert not events(hall)


async def test_an_archived_public_thread_keeps_its_event_and_opens(hall, role):
    await settings(hall, channels=[move_to_thread(hall, PUBLIC_THREAD).id])
    await add(hall)
    archive(hall)
    await hall.restart()
    await hall.wait(1)
    assert events(hall) == ["Secret"]
    await until_opening(hall)
    assert latest(hall.channel, "Join")


async def test_no_event_is_made_for_a_host_who_left_while_the_bot_was_down(hall, role):
    await add(hall)
    hall.guild.remove_member(hall.host)
    await hall.restart(after=3 * 86_400)
    await hall.wait(1)
    assert not events(hall)
    assert "stopped the scheduled night" in hall.last.content


@pytest.mark.parametrize("how", ["erase", "delete", "bar"])
@pytest.mark.storage
async def test_a_night_takes_its_event_with_it_even_if_discord_is_slow(hall, role, how):
    await add(hall)
    assert events(hall) == ["Secret"]
    hall.env.inject_error(*WITHDRAWAL, status=503)
    if how == "erase":
        await erase(hall, hall.host)
        assert str(hall.host.id) not in await stored(hall)
    elif how == "delete":
        await hall.type(hall.host, "schedule delete")
    else:
        await sanction(hall, hall.host, "Bar from games")
    await hall.restart()
    await hall.wait(61)
    assert not events(hall)
    assert not await hall.env.bot.db.read(schedules.of_guild, hall.guild.id)
