"""The queue for SQLite's one writer."""

import asyncio
import threading

import pytest

from data.database import Database

pytestmark = pytest.mark.sqlite


@pytest.fixture
async def queue(tmp_path):
    """A database with 30 writes waiting, what they have done, and the gate that holds them."""
    db, done, gate = Database(f"sqlite:///{tmp_path}/hall.db"), [], threading.Event()
    await db.open()

    def work(_, number):
        gate.wait()
        done.append(number)

    writes = asyncio.gather(*(db.write(work, number) for number in range(30)))
    await asyncio.sleep(0)
    yield db, done, gate
    gate.set()
    await writes
    await db.close()


async def test_an_urgent_write_passes_the_queue_and_the_rest_keep_their_order(queue):
    db, done, gate = queue
    urgent = asyncio.create_task(db.write_first(lambda _: len(done)))
    await asyncio.sleep(0)
    gate.set()
    assert await urgent <= 4
    await db.write(lambda _: done.append(30))
    assert done == [*range(31)]


async def test_closing_waits_for_the_queue(queue):
    db, done, gate = queue
    gate.set()
    await db.close()
    assert done == [*range(30)]
