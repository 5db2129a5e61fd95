"""Scheduled nights, and the time that passes before them."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import discord
from simcord.backend.models import Overwrite

from bot.services import server_settings
from tests.support.hall import refused

LONDON = ZoneInfo("Europe/London")
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
VIEW = discord.Permissions(view_channel=True).value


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
