"""Starting, backing up and restoring where space is short, or the process is stopped."""

import asyncio
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import process
from data import backups, sqlite
from data.disk import MB, Disk
from data.errors import StorageError, UnusableDatabaseError
from tests.support.files import HERE, released, start


def sql(statement, *values, path="hall.db"):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def add_picture(number):
    sql("INSERT INTO proof_pictures VALUES (?, 0, 'f', 'f', 'jpg', randomblob(2e6), 0)", number)


def pictures():
    return sql("SELECT proof_id, content FROM proof_pictures WHERE content IS NOT NULL")


def back_up(day, megabytes=None):
    path = Path("hall.db").resolve()
    disk = Disk(path, megabytes=megabytes)
    return backups.make_daily(path, disk.backups, date(2026, 1, day), disk)


def leave_free(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


def fail(*_):
    raise sqlite3.OperationalError("database or disk is full")


@pytest.mark.parametrize("foreseen", [True, False])
async def test_a_rebuild_that_does_not_fit_waits_for_a_later_start(monkeypatch, foreseen):
    original = await start()
    sql("PRAGMA user_version = 1")
    with monkeypatch.context() as patch:
        if foreseen:
            leave_free(patch, 500_000)
        else:
            patch.setattr(sqlite._Thread, "_rebuild", fail)
        assert await start() == original
    assert sql("PRAGMA user_version") == [(1,)]
    await start()
    assert sql("PRAGMA user_version") == [(0,)]


async def test_an_upgrade_needs_no_space_for_a_copy_and_the_file_learns_to_shrink(monkeypatch):
    await released()
    with monkeypatch.context() as patch:
        leave_free(patch, 50_000)
        await start()
    assert not list(Path().glob("*.bak"))
    assert sql("SELECT name FROM members") == [("Test",)]
    await start()
    assert sql("PRAGMA auto_vacuum") == [(1,)]


async def test_only_the_newest_backup_has_pictures_and_any_restores_them(cli_beside):
    await start()
    add_picture(1)
    add_picture(2)
    made = [back_up(day) for day in range(1, 8)]
    sql("UPDATE proof_pictures SET content = NULL WHERE proof_id = 2")
    wanted = pictures()
    add_picture(3)
    newest = back_up(8)
    assert all(each.stat().st_size < MB for each in made[1:])
    assert newest.stat().st_size > 4 * MB
    assert (await cli_beside("restore", str(made[1]), "--yes", env=HERE)).exit_code == 0
    assert pictures() == wanted
    assert sql("SELECT sql FROM sqlite_master ORDER BY name") == sql(
        "SELECT sql FROM sqlite_master ORDER BY name", path=newest
    )
    await start()


async def test_old_backups_make_way_for_a_new_one_but_never_for_nothing():
    await start()
    sql("INSERT INTO voice_troubles VALUES (1, hex(randomblob(5e5)))")
    made = [back_up(day, megabytes=12) for day in range(1, 8)]
    kept = sorted(Path("backups").resolve().iterdir())
    assert kept == made[-len(kept) :]
    assert 2 <= len(kept) < 7
    with pytest.raises(StorageError, match="to spare"):
        back_up(8, megabytes=6)
    assert sorted(Path("backups").resolve().iterdir()) == kept


@pytest.mark.parametrize("command", ["status", "doctor"])
async def test_a_stale_backup_or_a_full_disk_is_reported(cli_beside, command):
    async def report(**settings):
        return (await cli_beside(command, env={**HERE, **settings})).output

    await start()
    assert "backup in" not in await report()
    backups.note_outcome(Path("hall.db"), "read-only")
    assert "no backup" in await report()
    made = back_up(1)
    assert "backup in" not in await report()
    os.utime(made, (0, time.time() - 3.1 * 86_400))
    assert "3 days old. The last try failed: read-only" in await report()
    assert "nearly full" in await report(BINGOHALL_DISK_MB="40")


async def test_a_stop_does_not_wait_for_a_backup_or_leave_part_of_one(monkeypatch):
    await start()
    checking, stopped, threads = threading.Event(), threading.Event(), []

    def slow_check(path, *, thorough=False):
        if thorough:
            threads.append(threading.current_thread())
            checking.set()
            stopped.wait(30)

    monkeypatch.setattr(process, "_FIRST_SECONDS", 0)
    monkeypatch.setattr(backups, "damage", slow_check)
    task = asyncio.create_task(process.back_up_daily(Path("hall.db").resolve(), None))
    await asyncio.to_thread(checking.wait, 30)
    task.cancel()
    await asyncio.wait([task])
    assert threads[0].daemon
    assert not list(Path("backups").iterdir())
    stopped.set()
    threads[0].join()


async def test_what_a_killed_restore_left_goes_but_never_becomes_a_fresh_start():
    await start()
    left = Path("hall.db.a1b2c3d4.partial")
    left.mkdir()
    shutil.copy("hall.db", left)
    Path("hall.db").rename("aside.db")
    with pytest.raises(UnusableDatabaseError, match="restore was interrupted"):
        await start()
    Path("aside.db").rename("hall.db")
    await start()
    assert not left.exists()


def test_a_panels_disk_is_taken_for_the_cheapest_unless_the_host_says(monkeypatch):
    leave_free(monkeypatch, 500_000 * MB)
    path = Path("hall.db").resolve()
    assert Disk(path).measure().size == 500_000 * MB
    monkeypatch.setenv("P_SERVER_UUID", "test")
    assert Disk(path).measure().size == Disk(None).measure().size == 700 * MB
    assert Disk(path, megabytes=5_000).measure().size == 5_000 * MB
