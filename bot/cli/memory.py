"""Keep a long-running process from growing, without holding up its calls."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable

_TRIM_SECONDS = 10
_COLLECT_SECONDS = 60
_NEW_OBJECTS = 4_000
_NEW_OBJECTS_IN_OVERLOAD = 100_000  # or searching the waiting taps takes a fifth of the time
_M_ARENA_MAX = -8  # glibc's name
_NEVER = 1_000_000


def _every(seconds: float, chore: Callable[[], object]) -> None:
    chore()
    asyncio.get_running_loop().call_later(seconds, _every, seconds, chore)


def start_memory_upkeep(overloaded: Callable[[], bool]) -> None:
    def set_threshold() -> None:
        # Full collections go by the clock, or a burst of taps would set them off.
        young = _NEW_OBJECTS_IN_OVERLOAD if overloaded() else _NEW_OBJECTS
        gc.set_threshold(young, 10, _NEVER)

    gc.freeze()  # or each full collection would search all the imported code
    _every(1, set_threshold)
    _every(_COLLECT_SECONDS, gc.collect)
    # Short-lived pictures and socket buffers leave holes in glibc's heap, which it keeps.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)  # or each thread keeps a heap of its own
        _every(_TRIM_SECONDS, lambda: trim(0))
