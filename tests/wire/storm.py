"""The kill test's night, through a seeded mix of all that Discord does wrong.

The long run, in seconds: `python -m tests.wire.storm 600`.
"""

import asyncio
import random
import sys
from collections import Counter
from functools import partial
from itertools import count

from sqlalchemy import func, select

from data.tables import plays
from tests.wire.kills import GAMBLERS, Night, audit, insist, report
from tests.wire.payloads import User, user
from tests.wire.process import Process, until
from tests.wire.room import Room, buttons
from tests.wire.stand_in import LOST_RESPONSE, RESET, STALL, STALLED_RESPONSE
from tests.wire.world import SEND_MESSAGES

ROUTES = (
    "POST /channels/{channel_id}/messages",
    "PATCH /channels/{channel_id}/messages/{message_id}",
    "DELETE /channels/{channel_id}/messages/{message_id}",
    "POST /interactions/{interaction_id}/{interaction_token}/callback",
    "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original",
    "GET /guilds/{guild_id}/members/{user_id}",
)


class Storm:
    def __init__(self, stand_in, night, rng):
        self.stand_in, self.night, self.rng = stand_in, night, rng
        self.cursed = Room(stand_in, thread={})
        self.people = count(5000)
        self.met = Counter()
        stand_in.rest.token_seconds, stand_in.rest.nonce_seconds = 20, 90

    async def blow(self, seconds):
        """Each kind of trouble comes once, in a random order, before any comes again."""
        kinds = [self.slow, self.block, self.outage, self.drop]
        kinds += [partial(self.fail, f) for f in (503, 500, RESET, LOST_RESPONSE)]
        kinds += [partial(self.fail, f) for f in (STALL, STALLED_RESPONSE)]
        ends = asyncio.get_running_loop().time() + seconds
        while asyncio.get_running_loop().time() < ends:
            for kind in self.rng.sample(kinds, len(kinds)):
                await kind()
                self.met["faults"] += 1
                await asyncio.sleep(self.rng.uniform(0, 1.5))

    async def slow(self):
        self.stand_in.delay = self.rng.uniform(0.05, 0.3)

    async def fail(self, fault):
        for route in self.rng.sample(ROUTES, 3):
            if len(self.stand_in.faults[route]) < 2:
                self.stand_in.faults[route].append(fault)

    async def refuse_dms(self):
        """Seldom: the bot rests for 30 s after each, so one at every try bars DMs for good."""
        while True:
            await asyncio.sleep(self.rng.uniform(0, 10))
            waiting = self.stand_in.faults["POST /users/@me/channels"]
            waiting.append((403, 40003))
            self.met["faults"] += 1
            while waiting:
                await asyncio.sleep(1)
            await asyncio.sleep(90)

    async def block(self):
        self.stand_in.limits.block(self.rng.uniform(1, 4))

    async def outage(self):
        hall = self.rng.choice(self.night.halls)
        await self.stand_in.gateway.outage(hall.guild_id, self.rng.uniform(1, 4))

    async def drop(self):
        await self.stand_in.gateway.drop(self.rng.uniform(1, 4))

    async def lose_games(self):
        """In one more thread, each host leaves, and then the bot is shut out in mid-game."""
        room, place = self.cursed, self.cursed.place
        while not self.night.closing:
            host, heir, since = next(self.people), next(self.people), len(room.messages)
            stranger = next(self.people)
            while not (lobbies := [m for m in room.messages[since:] if "Leave" in buttons(m)]):
                await room.type(host, "hall open", pace=3, buyin="7")
                await asyncio.sleep(1)
            for player in (host, heir):
                await insist(lambda p=player, lobby=lobbies[0]: room.click(p, lobby, "Join"))
            await insist(lambda h=host, c=heir: room.type(h, "hall cohost", member=User(user(c))))
            self.stand_in.world.left.add((room.guild_id, host))
            await insist(lambda p=stranger: room.type(p, "hall start"))  # finds them gone
            calls = len(room.calls)
            while len(room.calls) == calls:
                await room.type(heir, "hall start")
                await asyncio.sleep(1)
            told = room.told(heir).count("had to end")
            trouble = self.rng.choice(["denied", "locked", "private"])
            was = getattr(place, trouble)
            setattr(place, trouble, was | SEND_MESSAGES if trouble == "denied" else True)
            await until(lambda h=heir, t=told: room.told(h).count("had to end") > t, 120)
            setattr(place, trouble, was)
            self.met["games shut out"] += 1

    def every_bet_was_told(self, db):
        placed = db.scalar(select(func.count()).where(plays.c.user_id.in_(GAMBLERS)))
        posts = self.stand_in.rest.posted
        places = (*GAMBLERS, self.night.casino.id)
        late = sum("in time" in (m["content"] or "") for p in places for _, m in posts[p])
        assert len(self.night.nets) <= placed <= len(self.night.nets) + late


async def run(stand_in, url, seconds):
    night, bot = Night(stand_in, random.Random(2)), Process(stand_in, url)
    storm = Storm(stand_in, night, random.Random(3))
    try:
        await bot.start()
        async with asyncio.timeout(seconds + 400), asyncio.TaskGroup() as tasks:
            tasks.create_task(night.play())
            tasks.create_task(storm.lose_games())
            refusals = tasks.create_task(storm.refuse_dms())
            await storm.blow(seconds)
            refusals.cancel()
            night.closing = True
        await asyncio.sleep(10)  # for the last stalled requests
    finally:
        await bot.kill()
    await audit(bot, url, night.check, storm.every_bet_was_told)
    print(dict(storm.met))
    return night


if __name__ == "__main__":
    length = int(sys.argv[1])
    asyncio.run(report(f"A storm of {length} s", partial(run, seconds=length)))
