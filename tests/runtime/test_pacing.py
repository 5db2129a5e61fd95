import asyncio

from bot.client import BingoBot
from bot.settings import Settings
from bot.ui import pacing
from bot.ui.pacing import Bucket, Lane
from data.shards import Shards


async def test_calls_go_first_then_dms_then_tidying():
    bucket, served = Bucket(rate=20, burst=1), []

    async def request(lane):
        await bucket.take(lane)
        served.append(lane)

    await bucket.take(Lane.CALL)
    await asyncio.gather(*map(request, [*reversed(Lane)] * 2))
    assert served == sorted([*Lane] * 2)


async def test_a_flood_of_calls_leaves_a_share_for_first_cards():
    bucket, served = Bucket(rate=5000, burst=1), []

    async def request(lane):
        await bucket.take(lane)
        served.append(lane)

    bucket.hold(0.2)
    await asyncio.gather(*map(request, [Lane.CALL] * 400 + [Lane.MESSAGE] * 20))
    assert served[-100:] == [Lane.CALL] * 100


def test_a_process_takes_its_shards_share_of_the_limits(monkeypatch):
    rates = []
    monkeypatch.setattr(pacing, "Bucket", lambda rate, burst: rates.append(rate))
    settings = Settings(database_url="postgresql://localhost/never_opened")
    BingoBot(settings, Shards(frozenset({0, 1}), 8))
    assert rates == [10, 2.5, 3.75]  # requests, new DMs and first calls, in a second


async def test_a_backlog_of_tidying_does_not_starve_the_cards():
    bucket, served = Bucket(500, 1), []

    async def ask(which):
        await bucket.take(which)
        served.append(which)

    await asyncio.gather(*map(ask, [Lane.TIDY] * 20 + [Lane.REFRESH]))
    assert served.index(Lane.REFRESH) < 10
