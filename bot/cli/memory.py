"""Keep a long-running process from growing, without holding up its calls."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable

_TRIM_SECONDS = 10
_COLLECT_SECONDS = 60
_NEW_OBJECTS = 4_000  # with Python's own 700, every burst of taps sets off a full collection
_NEVER = 1_000_000


def _every(seconds: float, chore: Callable[[], object]) -> None:
    chore()
    asyncio.get_running_loop().call_later(seconds, _every, seconds, chore)


def start_memory_upkeep() -> None:
    gc.freeze()  # or each full collection would search all the imported code
    # A backlog of taps would set off full collections just when there is no time for them.
    gc.set_threshold(_NEW_OBJECTS, 10, _NEVER)
    _every(_COLLECT_SECONDS, gc.collect)
    # Short-lived pictures and socket buffers leave holes in glibc's heap, which it keeps.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        _every(_TRIM_SECONDS, lambda: trim(0))
