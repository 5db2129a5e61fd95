"""What a bot that has been shedding pictures refuses, and what it tells its host."""

from types import SimpleNamespace

import pytest

from bot.cli import doctor
from tests.support.hall import refused


@pytest.fixture
def shed_for(hall, monkeypatch):
    clock = SimpleNamespace(now=1_000)
    monkeypatch.setattr("bot.ui.pacing.time", SimpleNamespace(monotonic=lambda: clock.now))

    def shed_for(seconds, then_calm=0):
        for _ in range(seconds):
            clock.now += 1
            hall.env.bot.load.shed(answered=True)
        clock.now += then_calm

    return shed_for


async def test_new_games_wait_while_most_of_the_last_minute_was_overloaded(hall, shed_for, caplog):
    shed_for(100)
    assert caplog.text.count("Overloaded") == 2
    for command in ("hall open", "table craps"):
        assert "cannot take another game" in refused(await hall.type(hall.host, command))
    shed_for(0, then_calm=31)
    await hall.open()
    assert hall.lobby


async def test_status_shows_the_overload(hall, shed_for):
    shed_for(12)
    await hall.env.bot._report()
    _, lines = await hall.env.bot.db.read(doctor._describe, hall.env.now().timestamp())
    assert "Overloaded for 12 s of the last minute" in lines[-1]
