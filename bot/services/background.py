"""Work that goes on after a reply has been sent."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from data.errors import StorageError

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Result = TypeVar("Result")

_STORE_EVERY = 0.25  # seconds


class Clock(Protocol):
    def now(self) -> float:
        """Return the time in Unix seconds."""

    async def sleep(self, seconds: float, unless: str = "") -> None:
        """Wait this long, or until `wake` is given the name in `unless`."""

    def wake(self, name: str) -> None: ...


class Background:
    """A set of tasks whose failures are logged, and which are stopped together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._again: dict[Hashable, bool] = {}

    def start(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StorageError):
            log.error("Background work stopped for want of the database: %s", error)
        elif error:
            log.error("Background work failed", exc_info=error)

    def merged(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        """Run `work`. However often that is asked for while it runs, it runs just once more."""

        async def repeat() -> None:
            try:
                while self._again[key]:
                    self._again[key] = False
                    await work()
            finally:
                del self._again[key]

        if key not in self._again:
            self.start(repeat())
        self._again[key] = True

    async def stop(self) -> None:
        while True:
            tasks = [t for t in self._tasks if not t.done() and t is not asyncio.current_task()]
            if not tasks:
                return
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


class Batcher(Generic[Item, Result]):
    """Collects the items that arrive during one write, and stores them in the next."""

    def __init__(
        self,
        store: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]],
        tasks: Background,
        each_turn: int = 8,
    ) -> None:
        self._store = store
        self._each_turn = each_turn
        self._tasks = tasks
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._stored: deque[tuple[asyncio.Future[Result], Result | Exception]] = deque()

    async def submit(self, item: Item) -> Result:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._tasks.merged(self, self._flush)
        return await future

    async def _flush(self) -> None:
        while self._waiting or self._stored:
            if self._waiting:
                await self._store_waiting()
            # A backlog of answers must not keep newer items out of the database for long.
            until = time.monotonic() + _STORE_EVERY
            while self._stored and time.monotonic() < until:
                self._wake_some()
                await asyncio.sleep(0)

    async def _store_waiting(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            results = await self._store([item for item, _ in batch])
        except Exception as error:
            results = [error] * len(batch)
        self._stored.extend(zip((future for _, future in batch), results, strict=True))

    def _wake_some(self) -> None:
        """Wake a few senders. All at once, they would hold the loop while a call falls due."""
        for _ in range(min(self._each_turn, len(self._stored))):
            future, result = self._stored.popleft()
            if future.done():
                continue
            if isinstance(result, Exception):
                future.set_exception(result)
            else:
                future.set_result(result)
