"""Whose database it is, where the real process would take too long. tests/wire has the rest."""

from types import SimpleNamespace

import pytest

from bot.ui.application import OtherBotError, check_bot
from data import application, members
from data.database import Database
from tests.released.loading import seen, stored


def bot_in(servers):
    async def get_guilds(limit, after, with_counts):
        return [{"id": str(each)} for each in sorted(servers) if each > (after or 0)][:limit]

    return SimpleNamespace(get_guilds=get_guilds)


@pytest.mark.parametrize("revision", ["0002", "0009", "0024"])
async def test_each_releases_database_knows_its_bot_among_many_servers(revision, url, tmp_path):
    db = Database(await stored(revision, url, tmp_path, {}))
    others = range(1, 401)
    try:
        await check_bot(db, bot_in([*others, seen(revision)["ids"]["guild"]]), 1)
        with pytest.raises(OtherBotError):
            await check_bot(db, bot_in(others), 1)
    finally:
        await db.close()


async def test_only_a_change_of_bot_forgets_the_dms(hall):
    (player,) = await hall.start(1)
    await hall.restart()
    db = hall.env.bot.db
    assert await db.read(members.dm_channel, player.id) == player.user.dm_channel.id
    await db.write(application.set_owner, hall.env.bot.application_id + 1)
    assert await db.read(members.dm_channel, player.id) is None
