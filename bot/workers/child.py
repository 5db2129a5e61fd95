"""Where every worker process starts: set its limits, and then run its script."""

import gc
import io
import os
import runpy
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

OVER_LIMIT = 75  # the exit code of a worker that used too much memory

# Most of a short life goes on imports, which make many objects and little garbage.
_OBJECTS_PER_COLLECTION = 200_000
_MAX_INPUT_IN_MEMORY = 4 << 20
_CHUNK = 1 << 16
_WATCH_SECONDS = 0.002


def _exit_with_parent(pipe: int) -> None:
    """Wait for the end of the bot's pipe, which comes even if the bot is killed outright."""
    os.read(pipe, 1)
    os._exit(1)


def _exit_above(max_resident: int) -> None:
    """Watch the memory in use. Linux can only limit what is reserved, which is often far more."""
    page = os.sysconf("SC_PAGE_SIZE")
    with open("/proc/self/statm", "rb", buffering=0) as sizes:
        while int(sizes.read().split()[1]) * page <= max_resident:
            sizes.seek(0)
            time.sleep(_WATCH_SECONDS)
    os._exit(OVER_LIMIT)


def _read_input(size: int) -> BinaryIO:
    if size <= _MAX_INPUT_IN_MEMORY:
        return io.BytesIO(sys.stdin.buffer.read(size))
    file = TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
    while chunk := sys.stdin.buffer.read(min(_CHUNK, size - file.tell())):
        file.write(chunk)
    file.seek(0)
    return file


def main(script: str, size: int, max_memory: int, max_resident: int) -> None:
    data = _read_input(size)
    # On Windows, a library such as NumPy hangs as it loads if standard input is being read.
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    threading.Thread(target=_exit_with_parent, args=[pipe], daemon=True).start()
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if max_memory:
            resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
        if max_resident:
            threading.Thread(target=_exit_above, args=[max_resident], daemon=True).start()
    sys.stdin = io.TextIOWrapper(data)
    # fpdf2 would import NumPy if it is installed, which takes memory and a thread on every core.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    sys.path.insert(0, str(Path(__file__).parents[2]))  # the same copy of the bot as the parent's
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    runpy.run_path(script, run_name="__main__")
    sys.stdout.flush()
    os._exit(0)  # freeing every module, one by one, would only keep the person waiting


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
