"""Daily backups, and going back to one."""

import asyncio
import os
from datetime import date
from pathlib import Path

import pytest

from bot.cli import process
from data import backups
from data.database import Database
from data.errors import StorageError, UnusableDatabaseError
from tests.support.files import HERE, mode, start


async def test_seven_private_backups_are_kept_and_no_other_databases_is_touched():
    ours, theirs, folder = (Path(p).resolve() for p in ("hall.db", "other/hall.db", "safe"))
    await start()
    await start("sqlite:///other/hall.db")
    other = backups.make_daily(theirs, folder, date(2026, 1, 1))
    made = [backups.make_daily(ours, folder, date(2026, 1, day)) for day in range(1, 10)]
    assert backups.make_daily(ours, folder, date(2026, 1, 9)) is None
    if os.name == "posix":
        assert (mode(folder), mode(made[-1])) == (0o700, 0o600)
    ours.write_bytes(ours.read_bytes()[:20_000])
    with pytest.raises((StorageError, UnusableDatabaseError)):
        backups.make_daily(ours, folder, date(2026, 1, 10))
    assert set(folder.iterdir()) == {other, *made[2:]}


async def test_a_backup_goes_to_a_folder_of_any_name(tmp_path):
    await start()
    # SQLite reads this prefix as it does the start of a network folder's name.
    prefix = "\\\\?\\" if os.name == "nt" else "/"
    folder, today = Path(f"{prefix}{tmp_path}", "José's #1 100%41"), date(2026, 1, 1)
    assert backups.make_daily(tmp_path / "hall.db", folder, today).parent == folder
    assert backups.make_daily(tmp_path / "hall.db", folder, today) is None


async def test_a_running_bot_backs_up_beside_its_database(monkeypatch):
    await start()
    monkeypatch.setattr(process, "_FIRST_SECONDS", 0)
    task = asyncio.create_task(process.back_up_daily(Path("hall.db").resolve(), None))
    while not task.done() and not list(Path("backups").glob("*.db")):
        await asyncio.sleep(0.01)
    assert task.cancel()


async def test_restore_keeps_the_damaged_files_that_it_replaces(cli_beside):
    original = await start()
    await cli_beside("backup", env={**HERE, "BINGOHALL_BACKUP_FOLDER": "far/away"})
    (backup,) = Path("far/away").iterdir()
    Path("hall.db").write_bytes(b"damaged")
    Path("hall.db-wal").write_bytes(b"latest")
    assert (await cli_beside("restore", str(backup), env=HERE, input="n\n")).exit_code == 1
    assert (await cli_beside("restore", str(backup), "--yes", env=HERE)).exit_code == 0
    assert {p.read_bytes() for p in Path().glob("*.replaced-*")} == {b"damaged", b"latest"}
    assert await start() == original


async def test_restore_refuses_a_bad_file_and_a_running_bot(cli_beside):
    async def refusal(name):
        return (await cli_beside("restore", name, "--yes", env=HERE)).stderr

    original = await start()
    await start("sqlite:///b.db")
    Path("empty.db").touch()
    Path("notes.txt").write_text("not a database " * 20)
    assert "not a Bingo Hall backup" in await refusal("empty.db")
    assert "is damaged" in await refusal("notes.txt")
    assert "itself" in await refusal("hall.db")
    running = Database("sqlite:///hall.db")
    await running.hold()
    assert "The bot is running" in await refusal("b.db")
    await running.close()
    assert await start() == original
