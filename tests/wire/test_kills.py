from tests.wire import kills


async def test_a_few_kills_lose_nothing(stand_in, url):
    night = await kills.run(stand_in, url, kills=3, longest_life=5)
    assert night.games == len(night.halls)
