"""Games in real time: one great hall, a hundred small ones, and a rush to join."""

import asyncio
import math
import random
import re
import time
from itertools import pairwise
from statistics import median

from bot.rules.bingo.options import Daub
from tests.bench.drawing import phrases
from tests.bench.rig import late, p99, waits
from tests.support.hall import SHAPES
from tests.wire.process import until
from tests.wire.room import HOST, Room, ball, buttons

PACE = 8
GREAT_HALL = 2_000


def _drifts(rooms, pace=PACE):
    return [abs(b - a - pace) for room in rooms for a, b in pairwise(room.call_times)]


class Watch:
    """Notes when each DM card first shows each call."""

    def __init__(self, stand_in):
        self.shown, self.won = {}, {}
        stand_in.rest.on_edit = self._edited

    def _edited(self, message):
        player, now = int(message["channel_id"]), time.monotonic()
        for number in re.findall(
            r"\b[BINGO](\d\d)\b", "".join(message["content"].split("\n")[1:2])
        ):
            self.shown.setdefault((player, number), now)
        if "This card has it" in message["content"]:
            self.won.setdefault(player, now)

    def late_share(self, room, counts):
        """Of the calls and players that `counts` picks, those not shown before the next call."""
        calls = list(zip(room.calls, pairwise(room.call_times), strict=False))
        pairs = [(p, n, due) for n, (at, due) in calls for p in room.players if counts(p, n, at)]
        return sum(self.shown.get((p, n), due) >= due for p, n, due in pairs) / len(pairs)


async def _play(stand_in, rooms, calls, private, tapping=True):
    """Start every hall at once. Whoever has a called number taps it within two seconds."""
    rng, by_id = random.Random(1), {str(room.id): room for room in rooms}
    cards = {p: private.get(p) or room.card(p) for room in rooms for p in room.players}
    numbers = {player: set(buttons(card)) for player, card in cards.items()}

    async def tap(room, player, number):
        await asyncio.sleep(rng.uniform(0, 2))
        await room.click(player, cards[player], number)

    def hear(message):
        if tapping and (number := ball(message)):
            room = by_id[message["channel_id"]]
            for player in room.players:
                if number in numbers[player]:
                    taps.create_task(tap(room, player, number))

    async with asyncio.TaskGroup() as taps:
        stand_in.rest.on_post = hear
        await asyncio.gather(*(room.type(room.host, "hall start") for room in rooms))
        await until(lambda: all(len(room.calls) >= calls for room in rooms), calls * PACE * 2)
        stand_in.rest.on_post = lambda message: None


async def great_hall(rig, quick):
    """Everyone has a live card by DM, and half play from a live private card as well."""
    room, private = await rig.hall(GREAT_HALL), {}
    await rig.start()
    for start in range(0, GREAT_HALL // 2, 50):
        group = room.players[start : start + 50]
        shown = await asyncio.gather(*(room.type(player, "card") for player in group))
        private.update(zip(group, shown, strict=True))
    await _play(rig.stand_in, [room], 1 if quick else 12, private)
    delays = waits(rig.stand_in)
    return {
        "late_acks": late(delays),
        "ack_p99_s": p99(delays),
        "rss_mb": rig.peak_megabytes,
        "great_hall_taps": len(delays),
        "great_hall_429s": rig.stand_in.count(429),
    }


async def dm_hall(rig, daub, quick):
    """1,000 people who play in their DMs."""
    room = await rig.hall(1000, daub=daub)
    await rig.start()
    watch, numbers = Watch(rig.stand_in), {p: set(buttons(room.card(p))) for p in room.players}
    await _play(rig.stand_in, [room], 3 if quick else 12, {}, tapping=daub is Daub.MANUAL)
    tapped = {}
    for each in rig.stand_in.rest.interactions.values():
        tapped.setdefault(int(each.payload["channel_id"]), each.sent_at)

    def counts(player, number, at):
        return number in numbers[player] if daub is Daub.AUTO else tapped.get(player, at) < at

    return {f"dm_late_share_{daub}": watch.late_share(room, counts)}


async def winning_cards(rig, quick):
    """100 halls of 20 under auto daub, taken up at the call after which lines begin to fall."""
    rooms = [await rig.hall(20, calls=20, daub=Daub.AUTO) for _ in range(100)]
    await rig.start()
    watch, calls = Watch(rig.stand_in), 2 if quick else 8
    await asyncio.gather(*(room.type(room.host, "hall resume") for room in rooms))
    await until(lambda: all(len(room.calls) > calls for room in rooms), calls * PACE * 2 + 30)
    lags = []
    for room in rooms:
        for player in room.players:
            faces = list(buttons(room.card(player)))
            times = {**dict.fromkeys(("★", *room.called), 0)}
            times |= dict(zip(room.calls[:calls], room.call_times, strict=False))
            done = min(
                max(times.get(faces[c], math.inf) for c in line) for line in SHAPES[25]["line"]
            )
            if 0 < done < math.inf:
                lags.append(watch.won.get(player, time.monotonic()) - done)
    return {"winning_card_lag_s": max(lags), "winning_cards": len(lags)}


async def cold_word_cards(rig):
    """100 `/card` in two seconds, just after a start, in three games of 500 long phrases."""
    rooms = [await rig.hall(34, phrases=phrases(500, 60, seed)) for seed in range(3)]
    await rig.start()

    async def ask(number):
        await asyncio.sleep(number / 50)
        room = rooms[number % 3]
        await room.type(room.players[number // 3], "card")

    await asyncio.gather(*map(ask, range(100)))
    delays = waits(rig.stand_in, lambda interaction: True)
    return {"cold_word_late_acks": late(delays), "cold_word_slowest_ack_s": max(delays)}


async def many_halls(rig, quick):
    rig.rooms = [await rig.hall(20) for _ in range(100)]
    await rig.start()
    await _play(rig.stand_in, rig.rooms, 2 if quick else 12, {})
    return {
        "call_drift_p99_s": p99(_drifts(rig.rooms)),
        "many_halls_ack_p99_s": p99(waits(rig.stand_in)),
        "many_halls_429s": rig.stand_in.count(429),
        "busiest_second": rig.stand_in.limits.busiest_second,
    }


async def speaking_halls(rig, quick):
    """20 halls of 20 that all speak at once, while one host prints 200 cards of long phrases."""
    voice = await rig.stand_in.start_voice()
    rooms = [await rig.hall(20, voice=True) for _ in range(20)]
    printer = await rig.hall(1, phrases=phrases(500, 100, emoji=True))
    await rig.start()

    async def print_cards():
        await asyncio.sleep(PACE - 1)  # so that it is under way at the second call
        start = time.monotonic()
        answer = await printer.type(printer.host, "hall print", cards=200)
        await until(lambda: rig.stand_in.rest.messages[answer["id"]]["attachments"], 120)
        return time.monotonic() - start

    printing, _ = await asyncio.gather(
        print_cards(), _play(rig.stand_in, rooms, 3 if quick else 12, {})
    )
    await asyncio.sleep(3)
    clips = [(room, voice.heard(room.guild_id)) for room in rooms]
    lags = [
        at - max(t for t in room.call_times if t < at) for room, some in clips for at, _ in some
    ]
    return {
        "voice_late_acks": late(waits(rig.stand_in)),
        "voice_call_drift_p99_s": p99(_drifts(rooms)),
        "voice_ack_p99_s": p99(waits(rig.stand_in)),
        "voice_spoken_share": len(lags) / sum(len(room.calls) for room in rooms),
        "voice_lag_median_s": median(lags),
        "print_200_s": printing,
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
        "rush_slowest_ack_s": max(waits(rig.stand_in)),
        "rush_worst_drift_s": max(_drifts([room], 3)),
        "rush_last_dm_s": asyncio.get_running_loop().time() - start,
        "rush_429s": rig.stand_in.count(429),
    }


async def full_table(rig):
    """200 people bet at one wheel within 25 s, and it spins."""
    room, players = Room(rig.stand_in), range(100, 300)
    await rig.start()
    table = await room.type(HOST, "table roulette")

    async def bet(player):
        await asyncio.sleep((player - players[0]) / 8)
        await room.click(player, table, "Red" if player % 2 else "Odd")

    await asyncio.gather(*map(bet, players))
    await until(lambda: "Last numbers" in rig.stand_in.rest.messages[table["id"]]["content"], 20)
    return {"table_slowest_ack_s": max(waits(rig.stand_in)), "table_429s": rig.stand_in.count(429)}
