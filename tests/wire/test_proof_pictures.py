"""A proof's picture comes slowly, or the bot stops while it does."""

import asyncio
import signal

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from PIL import Image
from sqlalchemy import select

from bot.services.challenge import timeline
from bot.ui import pacing
from data.database import Database
from data.tables import proof_uploads, proofs
from tests.support.pictures import saved
from tests.wire import payloads
from tests.wire.contest import BOARD
from tests.wire.process import until
from tests.wire.room import HOST, buttons

PLAYER, SIGNATURE = 60, "signed-for-one-person"
PICTURE = saved(Image.new("RGB", (60, 40), "teal"))


class Files:
    """Sends half of the picture, and holds the rest back until it is let go."""

    def __init__(self):
        self.asked, self.let_go, self.expired = asyncio.Event(), asyncio.Event(), False

    async def serve(self, request):
        if self.expired:
            return web.Response(status=404)
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(PICTURE[:50])
        self.asked.set()
        await self.let_go.wait()
        if request.transport:
            await response.write(PICTURE[50:])
        return response


@pytest.fixture
async def arriving(stand_in, room, process):
    """A bot that is in the middle of fetching a proof's picture, and the server that has it."""
    bot, files, app = await process().start(), Files(), web.Application()
    app.router.add_get("/shot.png", files.serve)
    board = stand_in.upload("tasks.txt", BOARD.encode(), "text/plain")
    await room.type(HOST, "challenge open", board=board, review=room.place.payload)
    await until(lambda: any("Starts when" in (text or "") for text in room.texts))
    await room.type(HOST, "challenge start")
    async with TestServer(app) as server:
        file = stand_in.upload("shot.png", PICTURE, "image/png")
        file = payloads.Upload(file, url=str(server.make_url(f"/shot.png?hm={SIGNATURE}")))
        await room.type(PLAYER, "challenge submit", square="A1", proof=file)
        await files.asked.wait()
        yield bot, files
        files.let_go.set()
    assert SIGNATURE not in bot.log


async def stored(url, first=lambda db: None):
    """The proofs' statuses, and how many addresses are kept."""

    def look(db):
        first(db)
        return db.scalars(select(proofs.c.status)).all(), len(
            db.execute(select(proof_uploads)).all()
        )

    database = Database(url)
    await database.open()
    try:
        return await database.write(look)
    finally:
        await database.close()


def posts(room):
    return [message for message in room.messages if "Approve" in buttons(message)]


async def test_a_download_may_take_longer_than_a_request(arriving, room):
    _, files = arriving
    await asyncio.sleep(pacing.SECONDS + 1)
    files.let_go.set()
    (post,) = await until(lambda: posts(room))
    assert post["attachments"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
async def test_it_is_fetched_again_after_a_stop(arriving, room, url, stop):
    bot, files = arriving
    bot.child.send_signal(stop)
    await bot.exit_code()
    files.let_go.set()
    await bot.start()
    await until(lambda: posts(room) and "It is stored now" in room.told(PLAYER))
    await bot.kill()
    assert await stored(url) == (["waiting"], 0)


async def test_if_it_has_expired_the_proof_is_dropped_and_its_sender_told(arriving, room, url):
    bot, files = arriving
    await bot.kill()
    files.expired = True
    await bot.start()
    await until(lambda: "not stored" in room.told(PLAYER))
    assert "A1" in room.told(PLAYER)
    await bot.kill()
    assert await stored(url) == ([], 0)


async def test_erasing_its_sender_erases_its_address(arriving, url):
    bot, _ = arriving
    await bot.kill()
    assert await stored(url) == (["arriving"], 1)
    assert await stored(url, lambda db: timeline.forget(db, PLAYER, 0)) == (["arriving"], 0)
