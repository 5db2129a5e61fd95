"""The one task that keeps time. Its timers are rows, and each kind has a job that serves it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.services.background import Background, Clock
from data import timers
from data.database import Database
from data.errors import StorageError
from data.timers import Timer, TimerKind

log = logging.getLogger(__name__)

# Clocks round to the microsecond, and a timer may fire a hair early.
EPSILON = 0.001
# Long work is done by whoever asked for it. Its timer is for when they are interrupted.
TAKE_UP_AFTER = 60
_FROZEN = 5.0  # waking this late means that the process was stopped, and heard no claims
# A timer further off than this lost nothing by an interruption, or by a clock in the wrong zone.
NEAR = 26 * 60 * 60
_RECOVERIES_TO_A_PASS = 10  # a pass reads every overdue timer, recovered or not
# Each job that ends asks for a pass. With this many due, passes would crowd out the jobs.
_BACKLOG = 50
_BETWEEN_PASSES = 0.025
_WAKE = "scheduler"
_RETRY_SECONDS = 2.0
_MAX_SLEEP = 3600.0
# Another process may take a claim from a DM, and it has no way to wake this one.
_SHARED_SLEEP = 0.5

Key = tuple[TimerKind, int]


class Job(NamedTuple):
    """The functions that serve one kind of timer. Both are given the timer's subject."""

    # Does what is due, and moves or clears the timer.
    run: Callable[[int], Awaitable[None]]
    # Goes first after the bot was out of reach: stopped, or cut off from Discord or its database.
    # It also follows a clock that was set back, so it cuts any wait that has become too long.
    recover: Callable[[int], Awaitable[None]] | None = None
    # Only a timer that is due within this many seconds recovers.
    within: float = inf
    # Runs once as the bot stops. A crash skips it.
    stop: Callable[[], Awaitable[None]] | None = None


class Scheduler:
    """Serves each due timer in a task of its own, so that none delays another.

    Timers recover one at a time, so that a command never waits behind more than one.
    """

    def __init__(self, db: Database, clock: Clock, online: Callable[[int], bool]) -> None:
        self.jobs: dict[TimerKind, Job] = {}
        self.back_at = 0.0  # when the latest interruption ended
        self._db = db
        self._clock = clock
        self._online = online
        self._tasks = Background()
        self._serving: set[Key] = set()
        self._resting: dict[Key, float] = {}  # timers that hit an error, and until when they wait
        self._to_recover: dict[Key, int] = {}  # in order, each with its server
        self._away: set[int] = set()  # servers whose timers recover when they are back
        self._interrupted = True  # every server's timers have to recover
        self._connection_changed = False
        self._not_before = 0.0  # a clock that shows less than this has been set back
        self._woken = False
        db.listeners.add(Timer, self._timer_set)

    def _timer_set(self, timer: Timer) -> None:
        if (timer.kind, timer.subject) not in self._serving:  # a running job wakes it when it ends
            self._wake()

    @property
    def busy(self) -> int:
        """Return how many timers are being served."""
        return len(self._serving)

    def poke(self) -> None:
        """Have the scheduler read all the timers, and see whose servers are in reach."""
        self._connection_changed = True
        self._wake()

    def _wake(self) -> None:
        self._woken = True
        self._clock.wake(_WAKE)

    async def run(self) -> None:
        try:
            while True:
                self._woken = False
                try:
                    sleep = await self._pass()
                except StorageError as error:
                    log.error("Calls are waiting for the database: %s", error)
                    self._interrupted = True
                    await self._clock.sleep(_RETRY_SECONDS)
                    continue
                if not self._woken:
                    alarm = self._clock.now() + sleep
                    await self._clock.sleep(sleep, unless=_WAKE)
                    self._interrupted |= self._clock.now() > alarm + _FROZEN
                    if not self._woken:
                        self._not_before = max(self._not_before, alarm)
        finally:
            await self._tasks.stop()
            for job in self.jobs.values():
                if job.stop:
                    with suppress(StorageError):
                        await job.stop()

    async def _pass(self) -> float:
        """Start serving whatever is due, and return how long there is until more will be."""
        self._interrupted |= await self._db.hold()
        now = self._clock.now()
        if now < self._not_before - _FROZEN:
            log.warning("The clock went back by about %d seconds", self._not_before - now)
            self._interrupted = True
            self._resting.clear()
        self._not_before = now
        if self._interrupted or self._connection_changed:
            await self._survey(now)
        due, next_at = await self._db.read(timers.due, self._db.shards, now + EPSILON)
        self._resting = {k: until for k, until in self._resting.items() if until > now + EPSILON}
        for kind, subject, guild_id, _ in due:
            key = kind, subject
            if not self._online(guild_id):
                self._away.add(guild_id)
            elif guild_id in self._away:
                self.poke()
            elif self._free(key) and key not in self._to_recover:
                self._serving.add(key)
                self._tasks.start(self._run(key, guild_id))
        if self._to_recover:
            self._tasks.merged("recover", self._recover)
        if len(due) >= _BACKLOG:
            await asyncio.sleep(_BETWEEN_PASSES)
        longest = _MAX_SLEEP if self._db.shards.whole else _SHARED_SLEEP
        # From `now`, so that a clock set back during this pass cannot lengthen the sleep.
        wake_at = min(now + longest, next_at, *self._resting.values())
        return max(0, wake_at - max(now, self._clock.now()))

    async def _survey(self, now: float) -> None:
        """Note the servers that are out of reach, and line up the timers of those that are back."""
        self._connection_changed = False
        agenda = await self._db.read(timers.agenda, self._db.shards)
        guilds = {timer.guild_id for timer in agenda}
        were_away = guilds if self._interrupted else self._away
        self._away = {guild_id for guild_id in guilds if not self._online(guild_id)}
        self._interrupted = False
        back = were_away - self._away
        for kind, subject, guild_id, due_at in agenda:
            job = self.jobs.get(kind)
            if guild_id in back and job and job.recover and due_at <= now + job.within:
                self._to_recover[kind, subject] = guild_id
                self.back_at = now

    def _free(self, key: Key) -> bool:
        return key not in self._serving and key not in self._resting

    async def _recover(self) -> None:
        done = 0
        while key := next(filter(self._free, self._to_recover), None):
            guild_id = self._to_recover.pop(key)
            if not self._online(guild_id):
                self._away.add(guild_id)
            elif recover := self.jobs[key[0]].recover:
                self._serving.add(key)
                await self._serve(key, guild_id, recover)
                done += 1
                if done % _RECOVERIES_TO_A_PASS == 0:
                    self._wake()
        if done:
            self._wake()

    async def _run(self, key: Key, guild_id: int) -> None:
        await self._serve(key, guild_id, lambda subject: self.jobs[key[0]].run(subject))
        self._wake()

    async def _serve(self, key: Key, guild_id: int, work: Callable[[int], Awaitable[None]]) -> None:
        kind, subject = key
        try:
            await work(subject)
        except Exception as error:
            if isinstance(error, StorageError):
                log.error("The %s timer %s is waiting for the database: %s", kind, subject, error)
            else:
                log.exception("The %s timer %s hit an error", kind, subject)
            self._resting[key] = self._clock.now() + _RETRY_SECONDS
            if kind in self.jobs and self.jobs[kind].recover:
                self._to_recover[key] = guild_id
                self.back_at = self._resting[key]
        finally:
            self._serving.discard(key)
