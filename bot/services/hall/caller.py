"""The one task that keeps every round's time."""

import logging
from collections.abc import Callable
from typing import Protocol

from bot.services.background import Background, Clock
from bot.services.hall import clockwork
from bot.services.hall.clockwork import EPSILON, Post
from data import rounds
from data.database import Database
from data.errors import StorageError

log = logging.getLogger(__name__)

_WAKE = "caller"
_RETRY_SECONDS = 2.0
_LONGEST_SLEEP = 3600.0
# Another process may take a claim from a DM, and it has no way to wake this one.
_SHARED_SLEEP = 0.5


class PostFailedError(Exception):
    """Discord did not take the post, but may later."""


class ChannelLostError(Exception):
    """The channel is gone, or closed to the bot."""


class Announcer(Protocol):
    async def send(self, post: Post) -> int:
        """Post it and return the message's ID, or raise one of the two errors above."""

    def sent(self, post: Post) -> None:
        """Start whatever follows a post, without waiting for it."""

    def resumed(self, round_id: int) -> None:
        """Pick up whatever an interruption left undone."""

    def dropped(self, round_id: int) -> None:
        """Let go of a round that could not be told that it ended."""


class Caller:
    """Sleeps until a round is due, then serves it in a task of its own, so none delays another."""

    def __init__(
        self, db: Database, clock: Clock, announcer: Announcer, online: Callable[[int], bool]
    ) -> None:
        self._db = db
        self._clock = clock
        self._announcer = announcer
        self._online = online
        self._tasks = Background()
        self._serving: set[int] = set()
        self._resting: dict[int, float] = {}  # rounds that hit an error, and until when they wait
        self._cut_off: set[int] | None = None  # rounds whose timers must restart; None for all
        self._poked = False

    def poke(self) -> None:
        """A round has changed, so look at the agenda again."""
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
                    await self._clock.sleep(sleep, unless=_WAKE)
        finally:
            await self._tasks.stop()

    async def _pass(self) -> float:
        """Start serving whatever is due, and return how long there is until more will be."""
        if await self._db.hold():
            self._cut_off = None
        agenda = await self._db.read(rounds.agenda, self._db.shards)
        if self._cut_off is None:
            self._cut_off = {round_id for round_id, _, _ in agenda}
        now = self._clock.now()
        sleep = _LONGEST_SLEEP if self._db.shards.whole else _SHARED_SLEEP
        self._resting = {r: until for r, until in self._resting.items() if until > now + EPSILON}
        for round_id, guild_id, wake_at in agenda:
            if not self._online(guild_id):
                self._cut_off.add(round_id)
            elif round_id not in self._serving:
                recovering = round_id in self._cut_off
                wait = self._resting.get(round_id, now if recovering else wake_at) - now
                if wait > EPSILON:
                    sleep = min(sleep, wait)
                    continue
                self._cut_off.discard(round_id)
                self._serving.add(round_id)
                self._tasks.start(self._serve(round_id, recovering))
        return sleep

    async def _serve(self, round_id: int, recovering: bool) -> None:
        try:
            if recovering:
                await self._db.write(clockwork.recover, round_id, self._clock.now())
                self._announcer.resumed(round_id)
            else:
                await self._post_all(round_id)
        except Exception as error:
            if isinstance(error, StorageError):
                log.error("Round %s is waiting for the database: %s", round_id, error)
            else:
                log.exception("Round %s hit an error", round_id)
            self._resting[round_id] = self._clock.now() + _RETRY_SECONDS
            if self._cut_off is not None:
                self._cut_off.add(round_id)
        finally:
            self._serving.discard(round_id)
            self.poke()

    async def _post_all(self, round_id: int) -> None:
        write, now = self._db.write, self._clock.now
        post = await write(clockwork.advance, round_id, now())
        while post is not None:
            try:
                message_id = await self._announcer.send(post)
            except ChannelLostError as error:
                log.warning("Round %s ends, because it cannot post: %s", round_id, error)
                await write(clockwork.abandon, round_id, now())
                self._announcer.dropped(round_id)
                return
            except Exception as error:
                surprise = not isinstance(error, PostFailedError)
                log.warning("Round %s will post again: %s", round_id, error, exc_info=surprise)
                if not await write(clockwork.failed, round_id, now()):
                    self._announcer.dropped(round_id)
                return
            sent = post
            post = await write(clockwork.posted, round_id, sent.number, message_id, now())
            self._announcer.sent(sent)
