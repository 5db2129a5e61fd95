"""Slow pictures are drawn away from the event loop, one at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# More threads would draw no faster, and each would take processor time from the event loop.
_thread = ThreadPoolExecutor(1, "drawing")


async def off_loop(draw: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    work = partial(draw, *args, **kwargs)
    context = copy_context()  # which has the language
    return await asyncio.get_running_loop().run_in_executor(_thread, context.run, work)
