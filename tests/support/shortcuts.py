"""Work that would be the same for every test, done once for each test process."""

import asyncio
import copy
import gc
import shutil
import uuid

import simcord.backend.serializers
import simcord.components
import simcord.results

from bot import catalog
from bot.language.catalogues import languages
from bot.ui import syncing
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
    kind = type(value)
    if kind is dict:
        return {key: _copy_json(each) for key, each in value.items()}
    if kind is list:
        return [_copy_json(each) for each in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


def install():
    syncing.definitions = _cached_definitions
    # simcord copies a card's 25 buttons several times for each edit.
    for module in (simcord.components, simcord.results, simcord.backend.serializers):
        assert module.deepcopy is copy.deepcopy
        module.deepcopy = _copy_json
    gc.collect()
    gc.freeze()  # or each collection would search all the imported code
    gc.set_threshold(20_000)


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
