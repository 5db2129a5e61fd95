"""What moderators do to members and channels."""

import discord
from simcord.backend.models import Overwrite

from tests.support.hall import said


async def set_bar(hall, member, step):
    admin = hall.member(manage_guild=True)
    panel = (await hall.type(admin, "settings", member=member)).response
    await admin.click(panel, label=step)
    await admin.click(panel, label=step)
    await hall.wait(10)


async def sanction(hall, member, label, answer=None):
    admin = hall.member("Admin", manage_guild=True)
    panel = (await hall.type(admin, "settings", member=member)).response
    await admin.click(panel, label=label)
    return said(await admin.click(panel, label=answer or label))


def deny(hall, channel, **rights):
    backend = hall.env.backend
    overwrite = Overwrite(backend.bot_user.id, 1, 0, discord.Permissions(**rights).value)
    backend.set_overwrite(channel.id, overwrite)
