"""The one task that keeps time. Its timers are rows, and each kind has a job that serves it."""

import logging
from collections.abc import Awaitable, Callable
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
_WAKE = "scheduler"
_RETRY_SECONDS = 2.0
_LONGEST_SLEEP = 3600.0
# Another process may take a claim from a DM, and it has no way to wake this one.
_SHARED_SLEEP = 0.5

Key = tuple[TimerKind, int]


class Job(NamedTuple):
    """The functions that serve one kind of timer. Both are given the timer's subject."""

    # Does what is due, and moves or clears the timer.
    run: Callable[[int], Awaitable[None]]
    # Goes first after the bot was out of reach: stopped, or cut off from Discord or its database.
    recover: Callable[[int], Awaitable[None]] | None = None


class Scheduler:
    """The scheduler serves each due timer in a task of its own, so that none delays another."""

    def __init__(self, db: Database, clock: Clock, online: Callable[[int], bool]) -> None:
        self.jobs: dict[TimerKind, Job] = {}
        self._db = db
        self._clock = clock
        self._online = online
        self._tasks = Background()
        self._serving: set[Key] = set()
        self._resting: dict[Key, float] = {}  # timers that hit an error, and until when they wait
        self._cut_off: set[Key] | None = None  # timers that must recover first; None for all
        self._poked = False
        db.listeners.add(Timer, self._timer_set)

    def _timer_set(self, timer: Timer) -> None:
        if (timer.kind, timer.subject) not in self._serving:  # a running job pokes when it ends
            self.poke()

    @property
    def busy(self) -> int:
        """Return how many timers are being served."""
        return len(self._serving)

    def poke(self) -> None:
        """Wake the scheduler, so that it reads the timers again."""
        self._poked = True
        self._clock.wake(_WAKE)

    async def run(self) -> None:
        try:
            while True:
                self._poked = False
                try:
                    sleep = await self._pass()
                except StorageError as error:
                    log.error("Calls are waiting for the database: %s", error)
                    self._cut_off = None
                    await self._clock.sleep(_RETRY_SECONDS)
                    continue
                if not self._poked:
                    alarm = self._clock.now() + sleep
                    await self._clock.sleep(sleep, unless=_WAKE)
                    if self._clock.now() > alarm + _FROZEN:
                        self._cut_off = None
        finally:
            await self._tasks.stop()

    async def _pass(self) -> float:
        """Start serving whatever is due, and return how long there is until more will be."""
        if await self._db.hold():
            self._cut_off = None
        agenda = await self._db.read(timers.agenda, self._db.shards)
        if self._cut_off is None:
            self._cut_off = {(timer.kind, timer.subject) for timer in agenda}
        now = self._clock.now()
        sleep = _LONGEST_SLEEP if self._db.shards.whole else _SHARED_SLEEP
        self._resting = {k: until for k, until in self._resting.items() if until > now + EPSILON}
        for kind, subject, guild_id, due_at in agenda:
            key = kind, subject
            if not self._online(guild_id):
                self._cut_off.add(key)
            elif key not in self._serving:
                recovering = key in self._cut_off
                wait = self._resting.get(key, now if recovering else due_at) - now
                if wait > EPSILON:
                    sleep = min(sleep, wait)
                    continue
                self._cut_off.discard(key)
                self._serving.add(key)
                self._tasks.start(self._serve(key, recovering))
        return sleep

    async def _serve(self, key: Key, recovering: bool) -> None:
        kind, subject = key
        try:
            job = self.jobs[kind]
            if not recovering:
                await job.run(subject)
            elif job.recover:
                await job.recover(subject)
        except Exception as error:
            if isinstance(error, StorageError):
                log.error("The %s timer %s is waiting for the database: %s", kind, subject, error)
            else:
                log.exception("The %s timer %s hit an error", kind, subject)
            self._resting[key] = self._clock.now() + _RETRY_SECONDS
            if self._cut_off is not None:
                self._cut_off.add(key)
        finally:
            self._serving.discard(key)
            self.poke()
