"""The memory of the bot and its children, and a screenshot that is sent behind a pile of photos."""

import asyncio
import io
import time

import xlsxwriter
from PIL import Image

from bot.rules.challenge import Board, ChallengeOptions, Square
from bot.services.challenge import hosting, timeline
from bot.services.request import Request
from tests.bench.crowds import _play
from tests.bench.drawing import phrases
from tests.support.pictures import photo, saved, screenshot
from tests.wire import payloads
from tests.wire.process import until
from tests.wire.room import HOST, Room, buttons

SENDER = 5_000


def _open(db, room):
    board = Board(3, 3, tuple(Square(f"Task {n}", 1, 1_000) for n in range(9)))
    request = Request(payloads.snowflake(), room.guild_id, room.id, HOST, "Test", time.time())
    challenge = hosting.open_challenge(
        db, request, ChallengeOptions(board, "Test", (), room.id), None
    )
    timeline.begin(db, challenge, request.now)
    timeline.store(db, challenge, request.now)
    return challenge


def _workbook():
    """Just under the most cells that are read."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for row in range(490):
            sheet.write_row(row, 0, [f"Phrase {row} {column}" for column in range(100)])
    return file.getvalue()


def _proofs():
    """Each file by name, and whether the bot has to take it."""
    large, flat = photo(6000, 4000), Image.new("RGB", (7000, 7000), "teal")
    screen = large.crop((0, 0, 3840, 2160))
    return {
        "24mp.jpg": (saved(large, "JPEG", quality=95), True),
        "24mp-progressive.jpg": (saved(large, "JPEG", progressive=True), True),
        "4k.png": (saved(screen.convert("RGBA"), compress_level=1), True),
        "4k.bmp": (saved(screen, "BMP"), True),
        "4k.avif": (saved(screen, "AVIF", speed=10), True),
        "long.png": (saved(screenshot(1080, 14_000), compress_level=1), True),
        "49mp.png": (saved(flat, compress_level=1), True),
        "49mp.webp": (saved(flat, "WEBP", method=0), True),
        "49mp-progressive.jpg": (saved(flat, "JPEG", progressive=True), False),
    }


async def memory(rig):
    """An idle bot. Then a hall of 200, a PDF, a workbook and the largest proofs, all at once."""
    stand_in, files, workbook = rig.stand_in, _proofs(), _workbook()
    await rig.start()
    await asyncio.sleep(3)
    idle = rig.megabytes
    await rig.bot.kill()
    await rig.reopen()

    hall, room = await rig.hall(200), Room(stand_in)
    printer = await rig.hall(1, phrases=phrases(500, 100, emoji=True))
    await rig.db.write(_open, room)
    await rig.start()

    def shown(reply):
        return stand_in.rest.messages[reply["id"]]

    async def prove(number, name):
        raw, wanted = files[name]
        file = stand_in.upload(name, raw, "image/png")
        reply = await room.type(SENDER + number, "challenge submit", square="A1", proof=file)
        await until(lambda: shown(reply)["content"] or name in room.told(SENDER), 120)
        assert "is stored" in (shown(reply)["content"] or "") or not wanted, room.told(SENDER)

    async def print_cards():
        reply = await printer.type(printer.host, "hall print", cards=200)
        await until(lambda: shown(reply)["attachments"], 120)

    async def read_workbook():
        file = stand_in.upload("list.xlsx", workbook, "application/octet-stream")
        await room.type(HOST, "words save", name="Big", file=file)
        await until(lambda: "too many phrases" in room.told(HOST), 120)

    async with rig.watching_memory() as whole:
        proofs = (prove(number, name) for number, name in enumerate(files))
        await asyncio.gather(
            _play(stand_in, [hall], 3, {}), print_cards(), read_workbook(), *proofs
        )
    return {"idle_rss_mb": idle, "whole_rss_mb": max(whole), "whole_bot_rss_mb": rig.peak_megabytes}


async def behind_photos(rig):
    """One member sends 25 proofs of four 12 MP photos. Then another server sends a screenshot."""
    stand_in = rig.stand_in
    busy, other = Room(stand_in), Room(stand_in)
    challenge = await rig.db.write(_open, busy)
    await rig.db.write(_open, other)
    large, small = saved(photo(4000, 3000), "JPEG", quality=92), saved(screenshot(1920, 1080))
    await rig.start()

    def send_four():
        files = [stand_in.upload("photo.jpg", large, "image/jpeg") for _ in range(4)]
        form = {
            "custom_id": f"challenge-proof:{challenge.id}:0:{challenge.board.tag}",
            "components": [],
            "resolved": {"attachments": {file["id"]: dict(file) for file in files}},
        }
        return stand_in.interact(SENDER, busy.id, form)

    def posted(room):
        return [message for message in room.messages if "Approve" in buttons(message)]

    await asyncio.gather(*(send_four() for _ in range(25)))
    start, file = time.perf_counter(), stand_in.upload("shot.png", small, "image/png")
    await other.type(SENDER + 1, "challenge submit", square="A1", proof=file)
    await until(lambda: posted(other), 180)
    seconds = time.perf_counter() - start
    first, *_ = await until(lambda: posted(busy), 60)
    assert len(first["attachments"]) == 4
    return {"proof_behind_photos_s": seconds}
