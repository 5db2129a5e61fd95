import logging
import os
import random
import sys
import uuid
from types import SimpleNamespace

import discord
import pytest

from bot.demo.simulator import simulate
from bot.rules.bingo import fair
from bot.services.bingo import lobby
from data.database import Database
from tests import postgres
from tests.support import sampling, shortcuts
from tests.support.hall import Hall
from tests.support.loopback import refuse_other_hosts
from tests.support.nights import place, set_roles
from tests.support.rigged import Rigged

sampling.install()
sys.addaudithook(refuse_other_hosts)


def pytest_collection_finish():
    shortcuts.install()


def pytest_itemcollected(item):
    """Whatever is about storage, or is handed a database of its own, is repeated on PostgreSQL."""
    folder = item.path.parent.name
    has_database = "new_url" in item.fixturenames and folder != "wire"
    if folder in ("data", "released") or has_database or item.get_closest_marker("postgres"):
        item.add_marker("storage")


def pytest_collection_modifyitems(config, items):
    """Tests marked for the other kind of database are not part of this run."""
    other = "sqlite" if postgres.SERVER_URL else "postgres"
    left_out = [item for item in items if item.get_closest_marker(other)]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
    items.sort(key=lambda item: item.path.name != "test_browser.py")  # the longest goes first


@pytest.fixture(autouse=True)
def away_from_home(monkeypatch, tmp_path):
    """No test sees the developer's token, .env or database."""
    for name in list(os.environ):
        if name.startswith(("BINGOHALL_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.setattr("bot.settings.user_data_path", lambda *_, **__: tmp_path / "home")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def new_url(tmp_path):
    """Makes empty databases, of the kind that this run is about."""

    async def new_file():
        return f"sqlite+aiosqlite:///{tmp_path}/{uuid.uuid4().hex}.db"

    return postgres.new_database if postgres.SERVER_URL else new_file


@pytest.fixture
async def url(new_url):
    return await new_url()


@pytest.fixture
async def db(url):
    database = Database(url)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def seeded_rounds(monkeypatch):
    monkeypatch.setattr(lobby, "secrets", SimpleNamespace(token_bytes=random.Random(7).randbytes))


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    return shortcuts.Template(tmp_path_factory.mktemp("template"))


@pytest.fixture
def next_balls(monkeypatch):
    """Balls put in this list come before those of any round's fair draw."""
    rigged, draw = [], fair.ball_order
    monkeypatch.setattr(fair, "ball_order", lambda *how: [*dict.fromkeys([*rigged, *draw(*how)])])
    return rigged


@pytest.fixture
async def hall(template, tmp_path, seeded_rounds, next_balls, caplog, monkeypatch):
    """The real bot in a simulated server. An error in its log fails the test, unless expected."""
    if postgres.SERVER_URL:  # simcord would keep each query's timer, and search them all each turn
        monkeypatch.setattr("data.postgres._COMMAND_SECONDS", None)
    url = await template.copy(tmp_path)
    async with simulate(url) as env:
        hall = Hall(env, url, next_balls)
        await env.settle()
        yield hall
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert hall.expects_errors or not errors


@pytest.fixture
def luck(monkeypatch):
    rigged = Rigged()
    monkeypatch.setattr("bot.rules.game.random", SimpleNamespace(SystemRandom=lambda: rigged))
    return rigged


@pytest.fixture
async def champion(hall):
    """A role that both the host and the bot can give."""
    role = hall.guild.create_role("Champion")
    staff = hall.guild.create_role("Staff", permissions=discord.Permissions(manage_roles=True))
    place(hall, staff, 50)
    set_roles(hall, hall.host, staff)
    set_roles(hall, hall.env.bot.user, staff)
    await hall.env.settle()
    return role
