"""Every worker process starts here. This sets its limits, and then runs its script."""

import gc
import io
import os
import runpy
import sys
import threading
from pathlib import Path

# Most of a short life goes on imports, which make many objects and little garbage.
_OBJECTS_PER_COLLECTION = 200_000


def _exit_with_parent(pipe: int) -> None:
    """Wait for the end of the bot's pipe, which comes even if the bot is killed outright."""
    os.read(pipe, 1)
    os._exit(1)


def main(script: str, size: int, max_memory: int) -> None:
    data = sys.stdin.buffer.read(size)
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
    sys.stdin = io.TextIOWrapper(io.BytesIO(data))
    sys.path.insert(0, str(Path(__file__).parents[2]))  # the same copy of the bot as the parent's
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    runpy.run_path(script, run_name="__main__")
    sys.stdout.flush()
    os._exit(0)  # freeing every module, one by one, would only keep the person waiting


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
