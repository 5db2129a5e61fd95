"""What is erased leaves the files, and not only the tables."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord.utils import snowflake_time

from data import timers
from data.shards import Shards
from data.timers import TimerKind
from tests.support.privacy import erase
from tests.support.times import DAY

pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def stock_sqlite(monkeypatch):
    """Turn secure_delete off at first, as it is in SQLite unless a system builds it otherwise."""
    connect = sqlite3.connect

    def stock(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF").close()
        return db

    monkeypatch.setattr(sqlite3, "connect", stock)


@pytest.fixture
async def zebedee(hall):
    hall.host = hall.member("Zebedee")
    await hall.start(buyin="100")
    await hall.press(hall.host, "Join")
    await hall.type(hall.host, "craps", stake="5")
    assert len(traces(hall)) >= 2
    return hall.host


def traces(hall):
    path, user_id = hall.env.bot.db.path, hall.host.id
    held = b"".join(file.read_bytes() for file in (path, Path(f"{path}-wal")))
    return [x for x in (b"Zebedee", user_id.to_bytes(8), b"%d" % user_id) if x in held]


async def test_an_erased_name_and_id_are_in_neither_file(hall, zebedee):
    await erase(hall, zebedee)
    assert not traces(hall)
    await hall.wait(60)
    assert not traces(hall)
    assert TimerKind.SCRUB not in [
        t.kind for t in await hall.env.bot.db.read(timers.agenda, Shards())
    ]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reader_only_delays_that(hall, zebedee, restart):
    with closing(sqlite3.connect(hall.env.bot.db.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM members").fetchall()
        await erase(hall, zebedee)
        if restart:
            await hall.restart()
        await hall.wait(40)
        reader.rollback()
        assert traces(hall)
        await hall.wait(10)
        assert not traces(hall)


@pytest.mark.parametrize("large", [False, True])
async def test_a_stray_copy_of_a_row_goes_too(hall, zebedee, monkeypatch, large):
    if large:
        monkeypatch.setattr("data.database._MAX_REBUILD_BYTES", 0)
    with closing(sqlite3.connect(hall.env.bot.db.path, isolation_level=None)) as other:
        other.execute("INSERT INTO voice_troubles VALUES (1, ?)", ["Zebedee" * 9999])
        other.execute("DELETE FROM voice_troubles")
    await erase(hall, zebedee)
    await hall.wait(60)
    if large:
        await hall.restart()
    assert not traces(hall)


async def test_a_running_bot_deletes_its_upgrade_copy_after_seven_days(hall):
    copy = Path(f"{hall.env.bot.db.path}.before-0009.bak")
    copy.touch()
    now = snowflake_time(hall.member().id).timestamp()  # by the simulator's clock
    os.utime(copy, (now, now))
    await hall.wait(7 * DAY - 60)
    assert copy.exists()
    await hall.wait(61)
    assert not copy.exists()
