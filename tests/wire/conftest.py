import pytest

from tests.wire.process import Process
from tests.wire.room import Room
from tests.wire.stand_in import TOKEN, StandIn


@pytest.fixture
async def stand_in():
    server = StandIn()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
def room(stand_in):
    return Room(stand_in)


@pytest.fixture
async def process(stand_in, room, url):
    """Makes processes, and sees to it that none outlives the test or logs what it must not."""
    made = []

    def make(*arguments, url=url, **options):
        made.append(Process(stand_in, url, *arguments, **options))
        return made[-1]

    yield make
    for each in made:
        await each.kill()
    for each in made:
        assert TOKEN not in each.log
        assert "Traceback" not in each.log, each.log


@pytest.fixture
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path
