"""A worker's process never outlives the need for it."""

import asyncio
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from bot import workers

# It gives its process ID, and then works for longer than any test waits.
STUCK = """
import os, pathlib, time
pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
time.sleep(60)
"""


@pytest.fixture
def script(tmp_path):
    def write(source):
        (path := tmp_path / "worker.py").write_text(source)
        return path

    return write


async def started(folder):
    async with asyncio.timeout(30):
        while not (files := [*folder.glob("*.pid")]):
            await asyncio.sleep(0.01)
    return psutil.Process(int(files[0].stem))


async def ended(process):
    async with asyncio.timeout(30):
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.01)
    return True


@pytest.mark.parametrize("size", [0, 2_000, 20_000])
def test_bytes_go_in_and_come_out_whole(script, size):
    reverse = script("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read()[::-1])")
    data = bytes(range(256)) * size
    assert workers.run(reverse, data, timeout=30) == data[::-1]


def test_a_library_that_looks_at_standard_input_does_not_wait_for_the_bot(script):
    assert workers.run(script("import os; print(os.read(0, 1), end='')"), b"", timeout=30) == b"b''"


def test_a_failure_says_why(script):
    with pytest.raises(workers.WorkerError, match="ZeroDivisionError"):
        workers.run(script("1 / 0"), b"", timeout=30)


def test_a_slow_worker_is_stopped(script):
    before = set(psutil.Process().children())
    with pytest.raises(workers.WorkerError, match="out of time"):
        workers.run(script(STUCK), b"", timeout=0.1)
    assert set(psutil.Process().children()) <= before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the limit")
def test_a_worker_can_use_its_memory_and_no_more(script):
    workers.run(script("bytes(200 * 2**20)"), b"", timeout=30, max_memory=256 * 2**20)
    with pytest.raises(workers.WorkerError, match="MemoryError"):
        workers.run(script("bytes(300 * 2**20)"), b"", timeout=30, max_memory=256 * 2**20)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the limit")
def test_a_worker_may_reserve_more_memory_than_it_may_use(script):
    workers.run(script("bytes(200 * 2**20)"), b"", timeout=30, max_resident=50 * 2**20)
    greedy = script("import time; held = b'x' * 80 * 2**20; time.sleep(60)")
    with pytest.raises(workers.OverLimitError, match="out of memory"):
        workers.run(greedy, b"", timeout=30, max_resident=50 * 2**20)


async def test_workers_run_one_at_a_time(script):
    alone = script(
        "import os, time; os.mkdir(__file__ + '.busy'); time.sleep(0.1); "
        "os.rmdir(__file__ + '.busy'); print('alone', end='')"
    )
    runs = (workers.in_thread(workers.run, alone, b"", timeout=30) for _ in range(4))
    assert await asyncio.gather(*runs) == [b"alone"] * 4


async def test_cancelling_a_request_kills_its_worker(script, tmp_path):
    request = asyncio.create_task(workers.in_thread(workers.run, script(STUCK), b"", timeout=60))
    worker = await started(tmp_path)
    request.cancel()
    assert await ended(worker)
    assert request.cancelled()


async def test_a_worker_dies_with_a_killed_bot(script, tmp_path):
    code = (
        "import sys, pathlib, bot.workers as w; w.run(pathlib.Path(sys.argv[1]), b'', timeout=60)"
    )
    with subprocess.Popen([sys.executable, "-c", code, script(STUCK)]) as bot:
        try:
            worker = await started(tmp_path)
        finally:
            bot.kill()
    assert await ended(worker)
