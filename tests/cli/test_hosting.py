"""The host's commands, as far as they go without Discord. tests/wire has the rest."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from data.database import Database
from data.errors import UnusableDatabaseError
from tests.support.hall import daubed, said

pytestmark = pytest.mark.storage


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        ("run", {}, "put DISCORD_TOKEN=... in a file named .env"),
        ("run", {"BINGOHALL_LOG_LEVEL": "loud"}, "BINGOHALL_LOG_LEVEL is wrong"),
        ("run", {"BINGOHALL_DATABASE_URL": "hall.db"}, "sqlite+aiosqlite:///hall.db"),
        ("run --shards 0-3 --shard-count 8", {}, "needs PostgreSQL"),
        ("backup copy.db", {}, "no database at"),
        ("copy-db missing.db new.db", {}, "no database at"),
    ],
)
def test_what_cannot_work_gets_one_line(cli, arguments, environment, cause):
    result = cli(*arguments.split(), env=environment)
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("shards", ["4-8", "3-1", "x", "-1"])
def test_shards_must_be_within_the_count(cli, shards):
    assert "from 0 to 7" in cli("run", "--shards", shards, "--shard-count", "8").stderr


@pytest.mark.sqlite
async def test_the_doctor_finds_each_problem_and_says_how_to_mend_it(hall, cli_beside):
    async def doctor(url=hall.url, **more):
        result = await cli_beside("doctor", env={"BINGOHALL_DATABASE_URL": url, **more})
        assert result.exit_code == 1
        return result.stdout

    await hall.type(hall.host, "daily")
    text = await doctor(BINGOHALL_COLOUR="x")
    assert "PROBLEM Settings: Unknown: BINGOHALL_COLOUR" in text
    assert "ok      Ledger" in text
    assert "PROBLEM Token: No token" in text
    with closing(sqlite3.connect(hall.env.bot.db.path)) as intruder, intruder:
        intruder.execute("UPDATE wallets SET balance = 9")
    assert f"first user {hall.host.id}" in await doctor()
    Path("junk.db").write_text("not a database" * 100)
    assert "is damaged" in await doctor("sqlite:///junk.db")


async def test_a_backup_made_during_a_game_restores_it(hall, cli_beside, new_url):
    player, _ = await hall.start(buyin="100")
    await hall.call_until(lambda: hall.called_on(hall.card(player)))
    number = hall.called_on(hall.card(player))[0]
    await player.user.click(hall.card(player), label=number)
    environment = {"BINGOHALL_DATABASE_URL": hall.url}
    assert (await cli_beside("backup", "copy.db", env=environment)).exit_code == 0
    assert "--force" in (await cli_beside("backup", "copy.db", env=environment)).stderr
    await hall.type(player, "daily")

    hall.url = await new_url()
    assert (
        "balances match (1,800 chips)" in (await cli_beside("copy-db", "copy.db", hall.url)).stdout
    )
    await hall.restart()
    assert daubed((await hall.type(player, "card")).response) == {number}
    await hall.win(player)
    assert await hall.balance(player) == 1100


async def test_copy_db_takes_only_a_stopped_bot_and_an_empty_target(hall, cli_beside, new_url):
    await hall.type(hall.host, "craps", stake="10")
    target = await new_url()
    assert "Stop it first" in (await cli_beside("copy-db", hall.url, target)).stderr
    await hall.env.bot.close()
    result = await cli_beside("copy-db", hall.url, target)
    assert (result.exit_code, "Copying" in result.stderr) == (0, True)
    assert "not empty" in (await cli_beside("copy-db", hall.url, target)).stderr
    hall.url = target
    await hall.restart()
    assert "10 on **pass**" in said(await hall.type(hall.host, "craps"))


def spoil(path):
    with open(path, "r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 20_000)


@pytest.mark.sqlite
async def test_a_damaged_or_empty_file_is_not_trusted(hall, cli_beside):
    await hall.type(hall.host, "daily")
    await hall.env.bot.close()
    path, environment = hall.env.bot.db.path, {"BINGOHALL_DATABASE_URL": hall.url}

    async def run(*arguments):
        result = await cli_beside(*arguments, env={**environment, "DISCORD_TOKEN": "made-up"})
        assert result.exit_code == 1
        assert Path("good.db").read_bytes() == good
        return result.stderr

    await cli_beside("backup", "good.db", env=environment)
    good = Path("good.db").read_bytes()
    spoil(path)
    assert "is damaged" in await run("backup", "good.db", "--force")
    with pytest.raises(UnusableDatabaseError, match="is damaged"):
        await (db := Database(hall.url)).open()
    await db.close()
    path.write_bytes(b"")
    assert "empty file" in await run("backup", "good.db", "--force")
    assert "empty file" in (await cli_beside("doctor", env=environment)).stdout
    path.unlink()
    await hall.restart()
    assert "another database" in await run("backup", "good.db", "--force")


@pytest.mark.parametrize(
    ("system", "apt", "advice"),
    [
        ("Linux", "/usr/bin/apt-get", "apt-get install libfribidi0"),
        ("Linux", None, "your system's package"),
        ("Windows", None, "fribidi.dll"),
        ("Darwin", None, "brew install fribidi"),
    ],
)
def test_the_doctor_says_which_fonts_to_install(cli, monkeypatch, system, apt, advice):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("shutil.which", lambda _: apt)
    monkeypatch.setattr("bot.render.lettering.SHAPING", False)
    text = cli("doctor").stdout
    assert advice in text
    assert ("apt-get" in text) == bool(apt)


def test_the_doctor_says_how_to_get_the_voice(cli, monkeypatch):
    assert "ok      Voice" in cli("doctor").output
    monkeypatch.setattr("bot.voice.installed", lambda: False)
    assert 'pip install ".[voice]"' in cli("doctor").output


def test_an_old_sqlite_is_named(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "PROBLEM Database: This Python has SQLite" in cli("doctor").stdout
    assert "needs 3.35" in cli("run").stderr


async def test_status_beside_a_bot_and_without_one(hall, cli_beside):
    await hall.start()
    result = await cli_beside("status", env={"BINGOHALL_DATABASE_URL": hall.url})
    assert "1 game open, 1 under way" in result.stdout
    assert result.exit_code == 1  # by the real clock, its timers are long overdue
    await hall.env.bot.close()
    await asyncio.sleep(0.2)
    result = await cli_beside("status", env={"BINGOHALL_DATABASE_URL": hall.url})
    assert result.stdout.startswith("Not running")
