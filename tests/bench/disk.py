"""Another server's commands, while 20 members send all the pictures that they can for eight days.

No file system is mounted. The bot is told its disk's size by BINGOHALL_DISK_MB, and nothing holds
it to that. The folder is weighed instead, and a command counts as failed if the folder was heavier
than the disk while it ran. A day is one run of the bot's daily backup, under the next date.
"""

import asyncio
import io
import os
import random
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.rules.challenge import Board, ChallengeOptions, ProofStatus, Square
from bot.services.challenge import hosting, timeline
from bot.services.request import Request
from data import backups, proofs
from data.disk import MB, Disk
from data.errors import StorageError
from tests.bench.rig import DEADLINE
from tests.bench.seeding import FIRST_MEMBER
from tests.wire import payloads
from tests.wire.process import until
from tests.wire.room import HOST, Room

MEMBERS, DAYS = 20, 8


def _picture():
    """Noise, which is kept at about the largest size that any picture is."""
    noise, file = random.Random(1).randbytes(800 * 600 * 3), io.BytesIO()
    Image.frombytes("RGB", (800, 600), noise).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _open(db, room, review):
    board = Board(3, 3, tuple(Square(f"Task {n}", 1, 1_000) for n in range(9)))
    request = Request(payloads.snowflake(), room.guild_id, room.id, HOST, "Test", time.time())
    challenge = hosting.open_challenge(
        db, request, ChallengeOptions(board, "Test", (), review.id), None
    )
    timeline.begin(db, challenge, request.now)
    timeline.store(db, challenge, request.now)
    return challenge.id


def _weigh(folder):
    total = 0
    for file in Path(folder).rglob("*"):
        with suppress(FileNotFoundError):
            total += file.stat().st_size
    return total


async def _wave(room, members, picture):
    """Have each member send a proof, and return how many were refused."""

    def answers():
        here = (m for m in room.stand_in.rest.messages.values() if m["channel_id"] == str(room.id))
        return [m["content"] for m in here if m["flags"] & payloads.EPHEMERAL and m["content"]]

    def refusals():
        return sum("is stored" not in text for text in answers())

    def send(member):
        file = room.stand_in.upload("shot.png", picture, "image/png")
        return room.type(FIRST_MEMBER + member, "challenge submit", square="A1", proof=file)

    answered, refused = len(answers()), refusals()
    acknowledged = sum(map(bool, await asyncio.gather(*map(send, members))))
    await until(lambda: len(answers()) >= answered + acknowledged, 300)
    return refusals() - refused


async def _days(rig, room, megabytes, quick):
    """Send and back up, day after day, and return how many backups failed."""
    picture, path, failed = _picture(), rig.db.path, 0

    for day in range(DAYS):
        senders = [day] if quick and day else range(MEMBERS)  # the first day fills their room
        while not await _wave(room, senders, picture):
            pass
        if path:
            disk, today = Disk(path, megabytes=megabytes), date(2100, 1, day + 1)
            try:
                await asyncio.to_thread(backups.make_daily, path, disk.backups, today, disk)
            except StorageError:
                failed += 1
    return failed


async def measure(rig, quick):
    megabytes = 100 if quick else 700  # of 1 GB, the rest being the program's
    room, other = Room(rig.stand_in), Room(rig.stand_in)
    challenge_id = await rig.db.write(_open, room, Room(rig.stand_in, thread={}, beside=room))
    with patch.dict(os.environ, BINGOHALL_DISK_MB=str(megabytes)):
        await rig.start()
    weights, failures = [_weigh(rig.folder)], []

    async def play(player):
        began, since = time.monotonic(), len(weights) - 1
        reply = await other.type(player, "coin", call="heads", stake="1")
        late = reply is None or time.monotonic() - began >= DEADLINE
        refused = not late and reply["flags"] & payloads.EPHEMERAL
        failures.append(bool(late or refused or max(weights[since:]) > megabytes * MB))

    async with asyncio.TaskGroup() as tasks:
        days = tasks.create_task(_days(rig, room, megabytes, quick))
        while not days.done():
            weights.append(_weigh(rig.folder))
            if len(weights) % 25 == 0:
                tasks.create_task(play(2 * FIRST_MEMBER + len(weights)))
            await asyncio.sleep(0.01)

    await rig.bot.kill()
    await rig.reopen()
    return {
        "disk_late_acks": sum(failures),
        "disk_commands": len(failures),
        "disk_size_mb": megabytes,
        "disk_peak_mb": max(weights) / MB,
        "disk_failed_backups": days.result(),
        "disk_proofs_held": await rig.db.read(proofs.count, challenge_id, [ProofStatus.WAITING]),
    }
