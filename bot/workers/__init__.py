"""Run slow or risky work in a child process, which never outlives the need for it.

A worker is a script that reads standard input and writes standard output. Its process ends at its
timeout, when the task that awaits `in_thread` is cancelled, or when the bot dies in any way.
"""

import asyncio
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_CHILD = Path(__file__).with_name("child.py")
_POLL_SECONDS = 0.05
_ENVIRONMENT = {
    # glibc would reserve 64 MB of a worker's memory limit for the thread that watches the bot.
    "MALLOC_ARENA_MAX": "1",
    # fpdf2 imports NumPy if it is installed, which would start a busy thread on every core.
    "OPENBLAS_NUM_THREADS": "1",
}

_cancelled: ContextVar[threading.Event] = ContextVar("cancelled")


class WorkerError(Exception):
    """A worker failed, ran out of time or was cancelled."""


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function as `asyncio.to_thread` does, and kill its workers on cancellation."""
    cancelled = threading.Event()
    token = _cancelled.set(cancelled)
    try:
        return await asyncio.to_thread(function, *args, **kwargs)
    finally:
        cancelled.set()
        _cancelled.reset(token)


def run(script: Path, data: bytes, *, timeout: float, max_memory: int = 0) -> bytes:
    """Give `data` to a script, wait, and return its output. Only Linux enforces `max_memory`."""
    deadline = time.monotonic() + timeout
    cancelled = _cancelled.get(threading.Event())
    command = [sys.executable, "-P", str(_CHILD), str(script), str(len(data)), str(max_memory)]
    # The child exits when this pipe closes, so it is not one that `communicate` would close.
    read_end, write_end = os.pipe()
    with open(write_end, "wb") as pipe:
        with open(read_end, "rb") as stdin:
            child = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | _ENVIRONMENT,
            )
        with child:
            try:
                pipe.write(data)
                pipe.flush()
                return _wait(child, script.name, deadline, cancelled)
            finally:
                child.kill()


def _wait(
    child: subprocess.Popen[bytes], name: str, deadline: float, cancelled: threading.Event
) -> bytes:
    while not cancelled.is_set():
        if time.monotonic() > deadline:
            raise WorkerError(f"{name} ran out of time")
        with suppress(subprocess.TimeoutExpired):
            output, errors = child.communicate(timeout=_POLL_SECONDS)
            if child.returncode:
                details = errors.decode(errors="replace")
                raise WorkerError(f"{name} exited with {child.returncode}\n{details}")
            return output
    raise WorkerError(f"{name} was cancelled")
