"""How many daubs a second the bot takes, and whether a crowd makes each one dearer."""

import asyncio
import time
from itertools import cycle
from statistics import median

from tests.wire.room import buttons

BURST = 320


async def _prepare(floor, big, small):
    for rig, size in ((floor, BURST), (big, 1000), (small, 10)):
        rig.room = await rig.hall(size, calls=30)
        rig.turns, rig.late = cycle(rig.room.players), 0
    ours = (rig.start(module="tests.bench.every_picture") for rig in (big, small))
    await asyncio.gather(floor.start(module="tests.bench.floor"), *ours)


async def _tap(rig, player):
    card = rig.room.card(player)
    faces = buttons(card).keys()
    answer = await rig.room.click(player, card, min(faces & rig.room.called or faces))
    rig.late += answer is None


async def _seconds_each(rig, at_once, times):
    start = time.perf_counter()
    for _ in range(times):
        await asyncio.gather(*(_tap(rig, next(rig.turns)) for _ in range(at_once)))
    return (time.perf_counter() - start) / (at_once * times)


async def measure(floor, big, small, quick):
    await _prepare(floor, big, small)
    for rig in (floor, big, small):
        await _seconds_each(rig, 10, 5)
    bursts, steady = [], []
    for _ in range(3 if quick else 9):
        bursts.append([await _seconds_each(rig, BURST, 1) for rig in (floor, big)])
    for _ in range(3 if quick else 9):
        steady.append([await _seconds_each(rig, 10, 5 if quick else 20) for rig in (big, small)])
    return {
        "daub_vs_floor": median(bare / ours for bare, ours in bursts),
        "daubs_per_s": 1 / median(ours for _, ours in bursts),
        "daubs_late": big.late + small.late,
        "floor_per_s": 1 / median(bare for bare, _ in bursts),
        "daub_cost_1000_vs_10": median(many / few for many, few in steady),
    }
