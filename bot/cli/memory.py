"""Keeps a long-running process from growing."""

import asyncio
import ctypes
import sys

_SECONDS = 10


def trim_regularly() -> None:
    """Short-lived pictures and socket buffers leave holes in glibc's heap, which it keeps."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):

        def again() -> None:
            trim(0)
            asyncio.get_running_loop().call_later(_SECONDS, again)

        again()
