"""Work that would be the same for every test, done once for each test process."""

import asyncio
import copy
import gc
import marshal
import shutil
import uuid
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import simcord.backend.serializers
import simcord.components
import simcord.env
import simcord.results
from sqlalchemy import inspect
from sqlalchemy.util import LRUCache

from bot import catalog
from bot.language.catalogues import languages
from bot.ui import syncing
from data import migrations, sqlite
from data import postgres as postgres_driver
from data.database import Database
from tests import postgres

_translate_commands = syncing.definitions
_definitions = {}


async def _cached_definitions(bot):
    """Translating the commands into 32 locales is half of a start."""
    key = *catalog.games(), *languages().values()
    if key not in _definitions:
        _definitions[key] = await _translate_commands(bot)
    return _copy_json(_definitions[key])


def _copy_json(value):
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:  # it holds more than plain data
        return copy.deepcopy(value)


def _copy_quickly():
    """simcord copies each payload several times, such as a card's 25 buttons for each edit."""
    for module in (simcord.components, simcord.results, simcord.backend.serializers):
        assert module.deepcopy is copy.deepcopy
        module.deepcopy = _copy_json
    for name in ("simcord.gateway", "simcord.http.router"):
        module = import_module(name)
        assert module.copy is copy
        module.copy = SimpleNamespace(deepcopy=_copy_json)


class _CompiledStatements(LRUCache):
    """SQLAlchemy keys these by each engine's own dialect object. The dialect's name is enough."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def _compile_statements_once():
    options = {"compiled_cache": _CompiledStatements(2000)}
    sqlite.create_engine = partial(sqlite.create_engine, execution_options=options)
    postgres_driver.create_async_engine = partial(
        postgres_driver.create_async_engine, execution_options=options
    )


def _dump(db):
    parts = db.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'")
    rows = [line for line in db.connection.iterdump() if line.startswith("INSERT")]
    return [*parts.scalars(), *rows]


def _migrate_empty_files_once():
    """A SQLite file with anything in it still goes through the migrations."""
    upgrade, dumps = migrations.upgrade, {}

    def upgrade_or_replay(db, revision="head"):
        if db.dialect.name != "sqlite" or inspect(db).get_table_names():
            upgrade(db, revision)
        elif revision not in dumps:
            upgrade(db, revision)
            dumps[revision] = _dump(db)
        else:
            for statement in dumps[revision]:
                db.exec_driver_sql(statement)
            if inspect(db).has_table("identity"):
                db.exec_driver_sql("UPDATE identity SET id = ?", (uuid.uuid4().hex,))

    migrations.upgrade = upgrade_or_replay


def _settle_cheaply():
    """simcord searches every task's stack each millisecond, to see whether the bot has finished."""
    is_parked, virtualize = simcord.env._is_parked, simcord.env._virtualize_recognized_waits
    use, in_sqlite = sqlite._LazyConnection.use, set()

    async def use_and_note(connection, action):
        task = asyncio.current_task()
        in_sqlite.add(task)
        try:
            return await use(connection, action)
        finally:
            in_sqlite.discard(task)

    def is_parked_unless_busy(state, task, deadline):
        if any(each in state.work.tasks for each in in_sqlite):
            return False
        return is_parked(state, task, deadline)

    def virtualize_real_timers(state, tasks):
        timers = (record.real_handle for record in state.work.callbacks)
        if any(timer and not timer.cancelled() for timer in timers):
            virtualize(state, tasks)

    sqlite._LazyConnection.use = use_and_note
    simcord.env._is_parked = is_parked_unless_busy
    simcord.env._virtualize_recognized_waits = virtualize_real_timers


def install():
    syncing.definitions = _cached_definitions
    _copy_quickly()
    _compile_statements_once()
    _migrate_empty_files_once()
    _settle_cheaply()
    # No test cuts the power. The wire tests' processes still wait for the disk.
    sqlite._WRITER_PRAGMAS += ("synchronous = OFF",)
    gc.freeze()  # or each collection would search all the imported code


class Template:
    """A migrated database with nothing in it, since copying one is quicker than migrating."""

    def __init__(self, folder):
        self._file = folder / "template.db"
        self._url = asyncio.run(self._make())

    async def _make(self):
        url = await postgres.new_database() if postgres.SERVER_URL else f"sqlite:///{self._file}"
        db = Database(url)
        await db.open()
        await db.close()
        return url

    async def copy(self, folder):
        if postgres.SERVER_URL:
            return await postgres.new_database(template=self._url.rpartition("/")[2])
        return f"sqlite+aiosqlite:///{shutil.copy(self._file, folder / f'{uuid.uuid4().hex}.db')}"
