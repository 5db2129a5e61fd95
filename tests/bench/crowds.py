"""Games in real time: one great hall, a hundred small ones, and a rush to join."""

import asyncio
import random
from itertools import pairwise

from tests.bench.rig import p99
from tests.wire.process import until
from tests.wire.rest import DEADLINE
from tests.wire.room import HOST, Room, ball, buttons

PACE = 8


def _drifts(rooms, pace=PACE):
    return [abs(b - a - pace) for room in rooms for a, b in pairwise(room.call_times)]


def _delays(stand_in):
    """A tap that was never answered counts as answered at the deadline."""
    taps = [i for i in stand_in.rest.interactions.values() if i.payload["type"] == 3]
    return [DEADLINE if tap.delay is None else tap.delay for tap in taps]


async def _play(stand_in, rooms, calls, private):
    """Start every hall at once. Whoever has a called number taps it within two seconds."""
    rng, by_id = random.Random(1), {str(room.id): room for room in rooms}
    cards = {p: private.get(p) or room.card(p) for room in rooms for p in room.players}
    numbers = {player: set(buttons(card)) for player, card in cards.items()}

    async def tap(room, player, number):
        await asyncio.sleep(rng.uniform(0, 2))
        await room.click(player, cards[player], number)

    def hear(message):
        if number := ball(message):
            room = by_id[message["channel_id"]]
            for player in room.players:
                if number in numbers[player]:
                    taps.create_task(tap(room, player, number))

    async with asyncio.TaskGroup() as taps:
        stand_in.rest.on_post = hear
        await asyncio.gather(*(room.type(HOST, "hall start") for room in rooms))
        await until(lambda: all(len(room.calls) >= calls for room in rooms), calls * PACE * 2)
        stand_in.rest.on_post = lambda message: None


async def prepare_great_hall(rig):
    rig.room = await rig.hall(1000)
    await rig.start()


async def great_hall(rig, quick):
    """Everyone has a live card by DM, and half play from a live private card as well."""
    room, private = rig.room, {}
    for start in range(0, 500, 50):
        group = room.players[start : start + 50]
        shown = await asyncio.gather(*(room.type(player, "card") for player in group))
        private.update(zip(group, shown, strict=True))
    await _play(rig.stand_in, [room], 1 if quick else 12, private)
    delays = _delays(rig.stand_in)
    return {
        "late_acks": sum(delay >= DEADLINE for delay in delays),
        "ack_p99_s": p99(delays),
        "rss_mb": rig.peak_megabytes,
        "great_hall_taps": len(delays),
        "great_hall_429s": rig.stand_in.count(429),
    }


async def prepare_many_halls(rig):
    rig.rooms = [await rig.hall(20) for _ in range(100)]
    await rig.start()


async def many_halls(rig, quick):
    await _play(rig.stand_in, rig.rooms, 2 if quick else 12, {})
    return {
        "call_drift_p99_s": p99(_drifts(rig.rooms)),
        "many_halls_ack_p99_s": p99(_delays(rig.stand_in)),
        "many_halls_429s": rig.stand_in.count(429),
        "busiest_second": rig.stand_in.limits.busiest_second,
    }


async def rush(rig):
    """500 people join a running game in ten seconds."""
    room, players = Room(rig.stand_in), range(100, 600)
    await rig.start()
    await room.start(HOST, pace=3, pattern="blackout")

    async def join(player):
        await asyncio.sleep((player - players[0]) / 50)
        await room.click(player, room.messages[0], "Join")

    start = asyncio.get_running_loop().time()
    await asyncio.gather(*map(join, players))
    await until(lambda: all(map(room.card, players)), 200)
    return {
        "rush_slowest_ack_s": max(_delays(rig.stand_in)),
        "rush_worst_drift_s": max(_drifts([room], 3)),
        "rush_last_dm_s": asyncio.get_running_loop().time() - start,
        "rush_429s": rig.stand_in.count(429),
    }
