import asyncio

from bot.ui.pacing import Bucket, Lane


async def test_calls_go_first_then_dms_then_tidying():
    bucket, served = Bucket(rate=20, burst=1), []

    async def request(lane):
        await bucket.take(lane)
        served.append(lane)

    await bucket.take(Lane.CALL)
    await asyncio.gather(*map(request, [*reversed(Lane)] * 2))
    assert served == sorted([*Lane] * 2)
