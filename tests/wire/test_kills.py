import pytest

from tests.wire import kills, storm


@pytest.mark.storage
async def test_a_few_kills_lose_nothing(stand_in, url):
    night = await kills.run(stand_in, url, kills=3, longest_life=5)
    assert night.games == len(night.halls)


@pytest.mark.storage
async def test_a_short_storm_loses_nothing(stand_in, url):
    night = await storm.run(stand_in, url, seconds=10)
    assert night.games >= len(night.halls)
