"""Shared tables."""

from tests.support.hall import said


def table(hall):
    return [m for m in hall.channel.history() if not m.flags.ephemeral][-1]


async def stats(hall, member=None):
    return said(await hall.type(member or hall.host, "stats"))
