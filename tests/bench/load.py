"""Taps at capacity, at half of it and far past it, all in proportion to the floor."""

import asyncio
import math
import random
import time
from itertools import cycle, groupby
from statistics import median

from sqlalchemy import select

from data import tables
from tests.wire import payloads
from tests.wire.rest import DEADLINE, Interaction
from tests.wire.room import DAUBED, buttons

HALL = 2_000
CALLS = 30
CALLED_ON_A_CARD = 24 * CALLS / 75
FIRST_GUESS = 320  # taps under way, until the floor's speed is known
QUEUE_SECONDS = 0.75  # of the floor's work, kept under way so that neither process is ever idle
OVERLOAD_SECONDS = 20
CLAIMS_A_SECOND = 5


class Crowd:
    """Taps every called cell of some halls in a random order, and then starts again."""

    def __init__(self, stand_in, rooms):
        self.stand_in = stand_in
        self.wanted = {}  # by player and cell: whether its last tap was to daub it
        cells = [
            (player, card, button["custom_id"])
            for room in rooms
            for player in room.players
            for card in [room.card(player)]
            for label, button in buttons(card).items()
            if label in room.called
        ]
        random.Random(1).shuffle(cells)
        self._cells = cycle(cells)

    async def tap(self):
        """Send one tap. No task waits for its answer, which keeps the stand-in cheap."""
        player, card, custom_id = next(self._cells)
        cell = int(custom_id.rpartition(":")[2])
        style = card["components"][cell // 5]["components"][cell % 5]["style"]
        self.wanted[player, cell] = style != DAUBED
        data = {"component_type": 2, "custom_id": custom_id}
        tap = Interaction(payloads.interaction(player, None, data, card), card)
        self.stand_in.rest.interactions[tap.payload["token"]] = tap
        await self.stand_in.deliver(tap)
        return tap

    async def offer(self, a_second, seconds):
        """Tap at a steady rate, whether or not answers come."""
        start, taps = time.monotonic(), []
        while (elapsed := time.monotonic() - start) < seconds:
            while len(taps) < a_second * elapsed:
                taps.append(await self.tap())
            await asyncio.sleep(0.005)
        return taps

    async def keep_busy(self, under_way, seconds):
        """Keep so many taps under way. Return the rate, and whether all were answered in time."""
        start, taps, waiting = time.monotonic(), [], []
        while (now := time.monotonic()) < start + seconds or waiting:
            waiting = [tap for tap in waiting if _pending(tap)]
            while now < start + seconds and len(waiting) < under_way:
                waiting.append(await self.tap())
                taps.append(waiting[-1])
            await asyncio.sleep(0.02)
        answered = sum(tap.delay is not None for tap in taps)
        return answered / (now - start), answered == len(taps)

    async def capacity(self, under_way, seconds):
        """Zero if some taps are late even with a far shorter queue."""
        for share in (1, 1 / 3, 1 / 9):
            rate, in_time = await self.keep_busy(under_way * share, seconds)
            await self.settle()
            if in_time:
                return rate
        return 0

    async def outcomes(self):
        """Wait until every tap is answered, or too old to be."""
        while any(map(_pending, reversed(self.stand_in.rest.interactions.values()))):
            await asyncio.sleep(0.1)

    async def settle(self, longest=15):
        """Wait for half a second with no request, so that stale pictures have caught up."""
        end, before = time.monotonic() + longest, None
        while time.monotonic() < end and before != (before := self.stand_in.statuses.total()):
            await asyncio.sleep(0.5)


def _pending(tap):
    return tap.delay is None and time.monotonic() < tap.sent_at + DEADLINE


async def _claims(room):
    async def claim(number):
        await asyncio.sleep(number / CLAIMS_A_SECOND)
        player = room.players[number]
        return await room.click(player, room.card(player), "★")

    return await asyncio.gather(*map(claim, range(len(room.players))))


async def _recovery(crowd, a_second, longest):
    """Seconds until a whole second's taps in a row get their pictures, or else `longest`."""
    start, taps = time.monotonic(), []
    while time.monotonic() < start + longest:
        taps += await crowd.offer(a_second, 0.5)
        for pictured, run in groupby(taps, lambda tap: tap.pictured):
            first, *others = run
            if pictured and len(others) >= a_second:
                return first.sent_at - start
    return longest


async def _not_stored(rig, crowd):
    async with asyncio.timeout(300):  # a tap that is answered has none queued before it
        last = None
        while last is None or last.delay is None:
            last = await crowd.tap()
            await crowd.outcomes()
    await asyncio.sleep(1)
    await rig.bot.kill()
    await rig.reopen()
    query = select(tables.cards.c.user_id, tables.cards.c.daubs)
    daubs = dict(await rig.db.read(lambda db: db.execute(query).all()))
    return sum(daubs[player] >> cell & 1 != ink for (player, cell), ink in crowd.wanted.items())


async def measure(floor, ours, quick):
    seconds = 6 if quick else 10
    bare = Crowd(floor.stand_in, [await floor.hall(FIRST_GUESS, calls=CALLS)])
    await floor.start(module="tests.bench.floor")
    guess, _ = await bare.keep_busy(FIRST_GUESS, 2)

    # A second tap on a cell could hide the loss of the first, so there are cells for every tap.
    halls = math.ceil(2.2 * guess * OVERLOAD_SECONDS / (HALL * CALLED_ON_A_CARD))
    crowd = Crowd(ours.stand_in, [await ours.hall(HALL, calls=CALLS) for _ in range(halls)])
    claimants = await ours.hall(CLAIMS_A_SECOND * OVERLOAD_SECONDS, calls=3)
    await ours.start()
    await crowd.keep_busy(10, 1)

    pairs = [
        [await each.capacity(guess * QUEUE_SECONDS, seconds) for each in (bare, crowd)]
        for _ in range(1 if quick else 5)
    ]
    floors, capacity = map(median, zip(*pairs, strict=True))
    assert all(pair[0] for pair in pairs), "The floor answered late, so the machine is too busy"
    half = await crowd.offer(capacity / 2, seconds)
    await crowd.outcomes()
    pictures = [tap.pictured for tap in half]
    await crowd.settle()

    claims = asyncio.create_task(_claims(claimants))
    flood = await crowd.offer(2 * floors, OVERLOAD_SECONDS)
    end = time.monotonic()
    recovery = await _recovery(crowd, floors / 10, 30 if quick else 90)
    answered = sum(tap.delay is not None and tap.sent_at + tap.delay <= end for tap in flood)
    unanswered_claims, not_stored = (await claims).count(None), await _not_stored(ours, crowd)
    return {
        "capacity_vs_floor": median(mine / theirs for theirs, mine in pairs),
        "capacity_per_s": capacity,
        "floor_capacity_per_s": floors,
        "pictures_at_half_load": sum(pictures) / max(len(pictures), 1),
        "overload_vs_floor": answered / OVERLOAD_SECONDS / floors,
        "overload_offered_vs_floor": len(flood) / OVERLOAD_SECONDS / floors,
        "overload_recovery_s": recovery,
        "overload_lost": not_stored + unanswered_claims,
        "overload_unanswered_claims": unanswered_claims,
    }
