"""Many timers, restarts, and a clock that is set back."""

from datetime import timedelta

import discord
import pytest

from bot.services.bingo import changes
from bot.services.scheduler import Scheduler
from data import timers
from data.timers import Timer, TimerKind
from tests.support.casino import table
from tests.support.hall import said
from tests.support.times import DAY
from tests.support.words import start


@pytest.fixture(params=["running", "restarted"])
def set_back(request, hall, monkeypatch):
    async def an_hour():
        utcnow = discord.utils.utcnow
        monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() - timedelta(hours=1))
        if request.param == "restarted":
            await hall.restart()

    return an_hour


async def add_rounds_timers(hall, count, seconds):
    due_at = hall.env.now().timestamp() + seconds

    def add(db):
        for subject in range(1, count + 1):
            timers.put(db, Timer(TimerKind.ROUND, subject, hall.guild.id, due_at))

    await hall.env.bot.db.write(add)
    await hall.env.settle()


async def test_calls_go_on_when_the_clock_is_set_back(hall, set_back):
    await hall.start(1, pace=10)
    await set_back()
    await hall.wait(45)
    assert len(hall.calls) >= 4


async def test_a_failed_call_is_sent_when_the_clock_is_set_back(hall, set_back):
    await hall.start(1, pace=10)
    hall.env.inject_error("POST", f"/channels/{hall.channel.id}/messages", status=503, times=1)
    await hall.type(hall.host, "hall next")
    await set_back()
    await hall.wait(45)
    assert len(hall.calls) >= 4


async def test_the_wheel_spins_when_the_clock_is_set_back(hall, set_back, luck):
    luck.next(17)
    await hall.type(hall.host, "table roulette")
    await hall.press(hall.host, "Black")
    await set_back()
    await hall.wait(65)
    assert "17 black" in table(hall).content


async def test_nobody_is_slowed_down_when_the_clock_is_set_back(hall, set_back):
    for _ in range(5):
        await hall.type(hall.host, "roulette", bet="red")
    await set_back()
    assert not (await hall.type(hall.host, "roulette", bet="red")).response.ephemeral
    assert "Slow down" not in said(await hall.type(hall.host, "hall open"))


async def test_a_call_reads_no_timer_that_is_not_due(hall, monkeypatch):
    await hall.start(1, pace=10)
    await add_rounds_timers(hall, 200, DAY)
    read = []
    monkeypatch.setattr(timers, "Timer", lambda *row: read.append(row) or Timer(*row))
    await hall.wait(25)
    assert len(hall.calls) == 3
    assert read
    assert not [row for row in read if 0 < row[1] <= 200]


async def test_a_restart_recovers_near_games_one_at_a_time_and_no_others(hall, monkeypatch):
    await start(hall, lasts="7 days")
    await add_rounds_timers(hall, 30, 3600)
    recovered, busy, serve, recover = [], [], Scheduler._serve, changes.recover

    async def counting(self, key, *rest):
        busy.append(sum(kind is TimerKind.ROUND for kind, _ in self._serving))
        await serve(self, key, *rest)

    def noting(db, round_id, *times):
        recovered.append(round_id)
        return recover(db, round_id, *times)

    monkeypatch.setattr(Scheduler, "_serve", counting)
    monkeypatch.setattr(changes, "recover", noting)
    await hall.restart()
    assert sorted(recovered) == list(range(1, 31))
    assert max(busy) == 1


async def test_a_game_started_before_its_turn_to_recover_keeps_its_pace(hall, monkeypatch):
    recover = Scheduler._recover

    async def behind_others(self):
        if not hall.calls:
            await self._clock.sleep(6)
        await recover(self)

    await hall.open(1, pace=10)
    monkeypatch.setattr(Scheduler, "_recover", behind_others)
    await hall.restart()
    await hall.wait(1)
    await hall.press(hall.host, "Start")
    await hall.wait(11)
    assert len(hall.calls) == 2
