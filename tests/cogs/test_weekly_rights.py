"""Who sees a weekly night, and what its host has to be allowed each week."""

from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.services import server_settings
from bot.services.bingo import hosting, lobby
from data import schedules
from tests.cogs.test_privacy import erase, stored
from tests.cogs.test_sanctions import sanction
from tests.hall import latest, refused

MEMBER = "GET", "/guilds/*/members/*"
WITHDRAWAL = "DELETE", "/guilds/*/scheduled-events/*"
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
VIEW = discord.Permissions(view_channel=True).value


@pytest.fixture
async def role(hall):
    """The host's only role, which lets them create events."""
    role = hall.guild.create_role("Staff", permissions=discord.Permissions(create_events=True))
    hall.host = hall.guild.add_member(hall.env.create_user("Ann_B"), roles=[role])
    return role


async def add(hall, title="Secret", days=2, host=None, ping=None, **options):
    """Schedule a night so many days ahead, and return the answer."""
    await hall.open(title=title, **options)
    await hall.type(hall.host, "hall end")
    hall.starts = (hall.env.now() + timedelta(days=days)).replace(second=0, microsecond=0)
    when = {"day": f"{hall.starts:%A}", "time": f"{hall.starts:%I:%M%p} UTC"}
    pings = {"role": ping} if ping else {}
    added = await hall.type(host or hall.host, "schedule add", **when, **pings)
    await hall.wait(1)
    hall.before = len(hall.channel.history())
    return refused(added)


async def until_opening(hall):
    await hall.wait((hall.starts - hall.env.now()).total_seconds() - 9.5 * 60)


def posted(hall):
    return [message.content for message in hall.channel.history()[hall.before :]]


def events(hall):
    return [e.name for e in hall.env.backend.get_guild(hall.guild.id).scheduled_events.values()]


def overwrite(hall, target, allow=0, deny=0):
    hall.env.backend.set_overwrite(hall.channel.id, Overwrite(target.id, 0, allow, deny))


def make_private(hall, role):
    hall.env.backend.add_member_role(hall.guild.id, hall.env.backend.bot_user.id, role.id)
    overwrite(hall, role, allow=VIEW)
    overwrite(hall, hall.guild.default_role, deny=VIEW)


def grant(hall, role, **rights):
    changes = {"permissions": discord.Permissions(**rights).value}
    hall.env.backend.edit_role(hall.guild.id, role.id, changes)


def move_to_thread(hall, kind):
    """Play in a new thread from now on, and return its parent."""
    parent, backend = hall.channel, hall.env.backend
    thread = backend.create_thread(parent.id, "thread", hall.host.id, type=kind)
    for user_id in (hall.host.id, backend.bot_user.id):
        backend.add_thread_member(thread.id, user_id)
    hall.channel = parent.threads[-1]
    return parent


def archive(hall):
    hall.env.backend.edit_channel(hall.channel.id, {}, thread_metadata={"archived": True})


async def settings(hall, **changes):
    await hall.env.bot.db.write(server_settings.change, hall.guild.id, **changes)


async def shown(member, channel):
    """Return the list, and the suggestions of `/schedule delete`."""
    choices = await member.autocomplete(channel, "schedule delete", "night", "")
    return refused(await member.slash(channel, "schedule list")), [c["name"] for c in choices]


@pytest.mark.parametrize("place", ["channel", "its thread", "private thread", "archived thread"])
async def test_a_private_night_shows_only_to_those_who_can_view_it(hall, role, place):
    lounge = hall.guild.create_text_channel("lounge")
    if place in ("channel", "its thread"):
        make_private(hall, role)
    if place != "channel":
        move_to_thread(hall, PUBLIC_THREAD if place == "its thread" else PRIVATE_THREAD)
    assert "not everyone can view" in await add(hall)
    if place == "archived thread":
        archive(hall)
    assert not events(hall)
    outsider = hall.member(manage_messages=True, manage_guild=True)
    text, choices = await shown(outsider, lounge)
    assert "no scheduled nights" in text
    assert not choices
    for typed in ({}, {"night": "1"}, {"night": "Secret"}):
        assert "no such night" in refused(await outsider.slash(lounge, "schedule delete", **typed))
    for insider in (hall.host, hall.member(administrator=True)):
        text, (choice,) = await shown(insider, lounge)
        assert "Secret" in text
        assert "Secret" in choice
    assert "no more" in refused(await hall.host.slash(lounge, "schedule delete", night=choice))


async def test_an_admin_deletes_a_night_whose_channel_is_closed_to_the_bot(hall, role):
    lounge = move_to_thread(hall, PRIVATE_THREAD)
    await add(hall)
    hall.env.inject_error("GET", "/channels/*/thread-members/*", status=403, code=50001, times=None)
    assert not (await shown(hall.member(), lounge))[1]
    admin = hall.member(manage_guild=True)
    text, (choice,) = await shown(admin, lounge)
    assert "Secret" not in text + choice
    assert "no more" in refused(await admin.slash(lounge, "schedule delete", night=choice))


async def test_no_night_is_deleted_by_a_number_that_may_have_shifted(hall, role):
    parent = move_to_thread(hall, PRIVATE_THREAD)
    await add(hall)
    await hall.host.slash(parent, "schedule add", day="Friday", time="20:00 UTC")
    hall.env.inject_error("GET", "/channels/*/thread-members/*", status=503, times=None)
    assert "Try again" in refused(await hall.host.slash(parent, "schedule delete", night="1"))
    assert not await hall.host.autocomplete(parent, "schedule delete", "night", "")
    assert len(await hall.env.bot.db.read(schedules.of_guild, hall.guild.id)) == 2


async def test_the_list_names_each_host_however_long_it_grows(hall):
    hall.host = hall.member("_" * 32)
    await add(hall, title="*" * 40)
    for hour in range(9):
        await hall.wait(60)
        await hall.type(hall.host, "schedule add", day="Monday", time=f"{hour + 13}:07 UTC")
    listed = await hall.type(hall.member(), "schedule list")
    pages = [listed.response, *listed.followups]
    assert all(page.ephemeral and len(page.content) <= 2000 for page in pages)
    named = "Host: " + r"\_" * 32 + f" (<@{hall.host.id}>)"
    assert sum(page.content.count(named) for page in pages) == 10
    assert hall.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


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


@pytest.mark.parametrize("loss", ["left", "host role", "channels", "view", "thread", "mention"])
async def test_a_night_stops_when_its_host_loses_the_right(hall, role, loss):
    ping = hall.guild.create_role("Bingo", mentionable=True)
    if loss == "thread":
        move_to_thread(hall, PRIVATE_THREAD)
    await add(hall, ping=ping)
    if loss == "left":
        hall.guild.remove_member(hall.host)
    elif loss == "host role":
        await settings(hall, host_roles=[ping.id])
    elif loss == "channels":
        await settings(hall, channels=[hall.guild.create_text_channel("games").id])
    elif loss == "view":
        overwrite(hall, role, deny=VIEW)
    elif loss == "thread":
        hall.env.backend.remove_thread_member(hall.channel.id, hall.host.id)
    else:
        hall.env.backend.edit_role(hall.guild.id, ping.id, {"mentionable": False})
    await hall.wait(10 * 86_400)
    (notice,) = posted(hall)
    assert "stopped the scheduled night" in notice
    assert ("mention" in notice) == (loss == "mention")
    assert "Secret" not in notice
    assert "<@" not in notice
    assert not events(hall)
    assert not await hall.env.bot.db.read(schedules.of_guild, hall.guild.id)


async def test_no_event_is_made_for_a_host_who_left_while_the_bot_was_down(hall, role):
    await add(hall)
    hall.guild.remove_member(hall.host)
    await hall.restart(after=3 * 86_400)
    await hall.wait(1)
    assert not events(hall)
    assert "stopped the scheduled night" in hall.last.content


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


@pytest.mark.parametrize("allowed", [False, True])
async def test_tts_takes_the_right_of_the_nights_own_host(hall, role, allowed):
    planner, hall.host = hall.host, hall.member("Loud", send_tts_messages=True)
    grant(hall, role, send_tts_messages=not allowed)
    await add(hall, host=planner, tts=True)
    grant(hall, role, send_tts_messages=allowed)
    await until_opening(hall)
    await hall.press(hall.member(), "Join")
    await hall.wait(10 * 60)
    assert hall.calls
    assert any(post.get("tts") for post in hall.posts) == allowed


@pytest.mark.parametrize("moderator", [False, True])
async def test_a_night_opens_with_its_hosts_own_standing(hall, role, monkeypatch, moderator):
    await add(hall)
    grant(hall, role, manage_messages=moderator)
    await settings(hall, host_roles=[(hall.guild.create_role("Other") if moderator else role).id])
    requests, add_round = [], lobby.add_round

    def record(db, request, *rest):
        requests.append(request)
        return add_round(db, request, *rest)

    monkeypatch.setattr(lobby, "add_round", record)
    await until_opening(hall)
    assert latest(hall.channel, "Join")
    assert [(r.moderator, r.role_ids) for r in requests] == [(moderator, {hall.guild.id, role.id})]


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


@pytest.mark.parametrize("how", ["erase", "delete", "bar"])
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


async def test_a_night_is_deleted_by_a_moderator_of_its_own_channel(hall):
    lounge = hall.guild.create_text_channel("lounge")
    theirs, ours = hall.member(), hall.member()
    manage = discord.Permissions(manage_messages=True).value
    for channel, member in ((lounge, theirs), (hall.channel, ours)):
        hall.env.backend.set_overwrite(channel.id, Overwrite(member.id, 1, manage, 0))
    await add(hall)
    assert "for the host" in refused(await theirs.slash(lounge, "schedule delete"))
    assert "no more" in refused(await ours.slash(lounge, "schedule delete"))
