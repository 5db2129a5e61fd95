import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text
from sqlalchemy.exc import IntegrityError

from data import chips, migrations, urls
from data.database import Database
from data.errors import UnusableDatabaseError
from data.shards import Shards
from data.tables import members, metadata


@pytest.fixture
async def connect(url):
    made = []

    def connect(shards=None):
        made.append(Database(url, shards))
        return made[-1]

    yield connect
    for db in made:
        await db.close()


async def test_the_migrations_build_the_tables_that_the_queries_expect(db):
    assert await db.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata)) == []


async def test_an_old_database_is_upgraded_whole(connect):
    db = connect()
    await db.write(migrations.upgrade, "0001")
    await db.write(lambda c: c.execute(text("INSERT INTO members VALUES (1, 2, 'Test')")).close())
    await db.open()
    assert await db.read(migrations.current) == migrations.revisions()[0]
    assert await db.read(lambda c: c.execute(select(members)).all()) == [
        (1, 2, "Test", False, "en")
    ]
    if db.path:
        (backup,) = db.path.parent.glob("*.bak")
        with closing(sqlite3.connect(backup)) as old:
            rows = old.execute("SELECT version_num, name FROM alembic_version, members")
            assert rows.fetchall() == [("0001", "Test")]


async def test_a_database_from_a_newer_release_is_refused(db):
    await db.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(UnusableDatabaseError, match="newer release"):
        await db.open()


async def test_a_second_bot_is_refused_until_the_first_has_stopped(db, connect):
    second = connect()
    with pytest.raises(UnusableDatabaseError, match="Another Bingo Hall"):
        await second.open()
    await db.close()
    await asyncio.sleep(0.1)  # PostgreSQL ends a session a moment after its client has gone
    assert await second.hold()


async def test_the_database_itself_refuses_an_overdraft_and_a_repeated_move(db):
    await db.write(chips.add_wallet, 1, 2)
    await db.write(chips.move, chips.WalletKey(1, 2), 10, ref=100, reason="test", now=0)
    for amount, ref in ((-11, 101), (10, 100)):
        with pytest.raises(IntegrityError):
            await db.write(chips.move, chips.WalletKey(1, 2), amount, ref=ref, reason="test", now=0)
    assert await db.read(chips.balance, 1, 2) == 10
    assert not await db.read(chips.unbalanced)


@pytest.mark.postgres
async def test_processes_that_start_together_migrate_once_and_share_no_shard(connect):
    await asyncio.gather(*(connect(Shards(frozenset({n}), 8)).open() for n in range(4)))
    for shards, cause in (
        (Shards(frozenset({3, 4}), 8), "already running shard 3"),
        (Shards(frozenset({5}), 16), "different --shard-count"),
        (None, "different --shard-count"),
    ):
        with pytest.raises(UnusableDatabaseError, match=cause):
            await connect(shards).open()
        await asyncio.sleep(0.1)
    assert await connect(Shards(frozenset({4, 5}), 8)).hold()


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_any_spelling_of_a_postgres_url_works_and_hides_its_password(scheme):
    text = f"{scheme}://bingo:hunter2@localhost/hall?sslmode=require"
    url = urls.parse_url(text)
    assert (url.drivername, url.query) == ("postgresql+asyncpg", {"ssl": "require"})
    assert "hunter2" not in str(Database(text))


@pytest.mark.postgres
async def test_a_process_waits_however_long_another_takes_to_sync(connect):
    order = []

    async def sync(shard):
        db = connect(Shards(frozenset({shard}), 2))
        await db.open()
        async with db.syncing_commands():
            order.append(shard)
            await asyncio.sleep(2.5 if len(order) == 1 else 0)  # longer than a row lock may wait
            order.append(shard)

    await asyncio.gather(sync(0), sync(1))
    assert order in ([0, 0, 1, 1], [1, 1, 0, 0])
