"""The host's files: none is lost by accident, and none can be read by another user."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from data import migrations
from data.database import Database
from data.errors import UnusableDatabaseError
from data.tables import identity, metadata
from tests.support.files import HERE, mode, released, start
from tests.support.privacy import stored
from tests.support.times import DAY

pytestmark = pytest.mark.storage

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "left", [{"hall.db": b""}, {"hall.db-wal": b"data"}, {"hall.db": b"", "hall.db-wal": b"data"}]
)
async def test_the_remains_of_a_database_are_refused_untouched(cli_beside, left):
    for name, content in left.items():
        Path(name).write_bytes(content)
    forget = "forget-server 123456789012345678 --yes"
    for command in ("doctor", "status", "backup b.db", "copy-db hall.db b.db", forget):
        result = await cli_beside(*command.split(), env=HERE)
        assert result.exit_code == 1
        assert "bingohall restore FILE" in result.output
        assert "start afresh" in result.output
    with pytest.raises(UnusableDatabaseError, match="start afresh"):
        await start()
    assert contents() == left


async def test_a_restore_fills_an_empty_file_but_spares_a_wal(cli_beside):
    original = await start("sqlite:///b.db")
    Path("hall.db").touch()
    Path("hall.db-wal").write_bytes(b"data")
    assert "hall.db-wal" in (await cli_beside("copy-db", "b.db", "hall.db")).stderr
    Path("hall.db-wal").rename("kept")
    assert (await cli_beside("copy-db", "b.db", "hall.db")).exit_code == 0
    assert await start() == original


@pytest.mark.parametrize("step", ["pathlib.Path.replace", "data.migrations.upgrade"])
async def test_an_interrupted_first_start_does_not_stop_the_next(monkeypatch, step):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(step, lambda *_: 1 / 0)
        await start()
    Path("hall.db.partial").touch()
    assert await start()


async def test_copies_keep_the_id_and_no_other_database_replaces_one(hall, cli_beside, new_url):
    async def backup(url):
        return await cli_beside("backup", "b.db", "--force", env={"BINGOHALL_DATABASE_URL": url})

    await hall.type(hall.host, "daily")
    original = await hall.env.bot.db.read(lambda c: c.scalar(select(identity)))
    assert [(await backup(hall.url)).exit_code for _ in range(2)] == [0, 0]
    restored = await new_url()
    await cli_beside("copy-db", "b.db", restored)
    assert await start(restored) == original
    assert (await backup(restored)).exit_code == 0

    good = Path("b.db").read_bytes()
    hall.url = await new_url()
    await hall.restart()
    await hall.type(hall.host, "daily")
    assert "a backup of another database" in (await backup(hall.url)).stderr
    assert Path("b.db").read_bytes() == good
    assert not list(Path().glob("*.partial*"))


async def test_a_backup_without_an_id_is_replaced_only_by_its_own_database(cli_beside):
    await released()
    await released("other.db", ref=101)
    assert (await cli_beside("backup", "b.db", env=HERE)).exit_code == 0
    await start()
    assert (await cli_beside("backup", "b.db", "--force", env=HERE)).exit_code == 0
    before = contents()
    assert "move that file" in (await cli_beside("backup", "other.db", "--force", env=HERE)).stderr
    assert contents() == before


async def test_the_upgrade_copy_restores_with_the_same_id_and_stays_as_it_is(cli_beside):
    await released()
    original = await start()
    (copy,) = Path().glob("*.bak")
    saved = copy.read_bytes()
    os.utime(copy, (0, 0))
    Path("hall.db").unlink()
    assert (await cli_beside("copy-db", copy.name, "hall.db")).exit_code == 0
    assert [path.read_bytes() for path in Path().rglob("*.bak")] == [saved]
    assert await start() == original


async def test_an_upgrade_spares_another_databases_copy():
    taken = Path(f"hall.db.before-{migrations.revisions()[0]}.bak")
    await released(taken.name, ref=101)
    saved = taken.read_bytes()
    await released()
    await start()
    assert taken.read_bytes() == saved
    assert len(list(Path().glob("*.bak"))) == 2


@pytest.mark.parametrize("name", ["notes.txt", "theirs.db", "hall.db-wal"])
async def test_a_file_that_is_not_a_backup_is_never_written_to(cli_beside, name):
    await start()
    Path("notes.txt").write_text("Dear diary" * 100)
    with closing(sqlite3.connect("theirs.db")) as theirs:
        theirs.execute("CREATE TABLE recipes (name)")
    before = contents()
    assert (await cli_beside("backup", name, "--force", env=HERE)).exit_code == 1
    assert contents() == before
    assert "not a Bingo Hall" in (await cli_beside("copy-db", "hall.db", "theirs.db")).stderr
    assert contents()["theirs.db"] == before["theirs.db"]


@posix
async def test_new_files_and_folders_are_private(cli_beside):
    Path().chmod(0o755)
    db = Database(url := "sqlite:///new/er/hall.db")
    await db.open()
    await cli_beside("backup", "new/b.db", env={"BINGOHALL_DATABASE_URL": url})
    await cli_beside("copy-db", "new/b.db", "new/c.db")
    modes = {path.name: mode(path) for path in Path().rglob("*")}
    await db.close()
    assert (modes.pop("new"), modes.pop("er"), mode(".")) == (0o700, 0o700, 0o755)
    assert {"hall.db", "hall.db-wal", "hall.db-shm", "hall.db.lock", "b.db", "c.db"} <= {*modes}
    assert set(modes.values()) == {0o600}


@posix
@pytest.mark.parametrize(("folder", "expected"), [("default", 0o700), ("shared", 0o755)])
async def test_a_start_tightens_our_files_and_only_our_folder(monkeypatch, folder, expected):
    monkeypatch.setattr("data.files.user_data_path", lambda *_, **__: Path("default"))
    Path(folder).mkdir()
    await released(f"{folder}/hall.db")
    for name in ("hall.db.lock", "hall.db.before-0009.bak", "notes.txt"):
        Path(folder, name).touch()
    with closing(sqlite3.connect(f"{folder}/hall.db")) as reader:  # which keeps a -wal there
        reader.execute("SELECT * FROM members").fetchall()
        await start(f"sqlite:///{folder}/hall.db")
        assert {mode(path) for path in Path(folder).glob("hall.db*")} == {0o600}
    assert (mode(folder), mode(f"{folder}/notes.txt")) == (expected, 0o644)


async def test_a_start_deletes_only_our_copies_and_only_after_a_week():
    ages = {"hall.db.before-0008.bak": 8, "hall.db.before-0009.bak": 6, "hall.db.bak": 99}
    await start()
    for name, days in ages.items():
        Path(name).touch()
        os.utime(name, (time.time() - days * DAY,) * 2)
    await start()
    assert {path.name for path in Path().glob("*.bak")} == {*ages} - {"hall.db.before-0008.bak"}


async def test_an_upgrade_clears_what_was_deleted_before_it():
    await released()
    with closing(sqlite3.connect("hall.db", isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute(
            "INSERT INTO members (guild_id, user_id, name) VALUES (1, 3, ?)", ["Zeb" * 9999]
        )
        old.execute("DELETE FROM members WHERE user_id = 3")
    assert b"ZebZeb" in contents()["hall.db"]
    await start()
    assert not [name for name, content in contents().items() if b"ZebZeb" in content]


async def test_forget_server_deletes_one_server_whole(hall, cli_beside):
    async def forget(*more, **options):
        env = {"BINGOHALL_DATABASE_URL": hall.url}
        return await cli_beside("forget-server", str(hall.guild.id), *more, env=env, **options)

    other = hall.elsewhere()
    await other.type(other.host, "daily")
    (player,) = await hall.start(1, buyin="10")
    await hall.type(player, "craps", stake="5")
    await hall.type(player, "table roulette")
    await hall.type(hall.host, "pattern draw", name="Kite")
    assert "The bot is running" in (await forget("--yes")).stderr
    await hall.env.bot.close()
    declined = await forget(input="n\n")
    assert (declined.exit_code, "Test Server" in declined.output) == (1, True)
    assert (await forget(input="y\n")).exit_code == 0
    assert not [name for name, content in contents().items() if b"Test Server" in content]
    assert "Nothing is kept" in (await forget("--yes")).stderr
    await hall.restart()
    left = await stored(hall)
    assert not [x for x in (player, hall.host, hall.channel) if str(x.id) in left]
    assert await other.balance(other.host) == 1500


def test_every_table_is_a_servers_or_is_known_not_to_be():
    def goes_with_its_server(table):
        owners = [key.column.table for key in table.foreign_keys if key.ondelete == "CASCADE"]
        return "guild_id" in table.c or any(map(goes_with_its_server, owners))

    others = {t.name for t in metadata.sorted_tables if not goes_with_its_server(t)}
    assert others == {"dm_channels", "identity", "shard_states"}


@pytest.mark.parametrize("typed", ["0", "my server", "9" * 19])
def test_forget_server_says_where_to_find_an_id(cli, typed):
    assert "Copy Server ID" in cli("forget-server", typed, "--yes").stderr
