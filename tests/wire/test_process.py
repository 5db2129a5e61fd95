"""Starting and stopping."""

import asyncio

import pytest

from tests.wire.process import until
from tests.wire.room import HOST

SYNC = "PUT /applications/{application_id}/commands", 200


async def test_a_rejected_token_gets_one_line(process):
    bot = await process(token="wrong").spawn()
    assert await bot.exit_code() == 1
    (line,) = bot.log.splitlines()
    assert "Reset Token" in line


async def test_the_bot_waits_for_the_network_and_stops_cleanly(stand_in, room, process):
    await stand_in.stop()
    bot = await process().spawn()
    await bot.says("Trying again in 1 s")
    await bot.says("Trying again in 2 s")
    await stand_in.start()
    await bot.says("is connected")
    assert "permissions=274877942784" in bot.log  # view, send, send in threads and attach

    second = await process().spawn()
    assert await second.exit_code() == 1
    assert "Another Bingo Hall" in second.log

    # A post that Discord keeps failing is under way when the signal comes.
    await room.start(HOST, pace=3)
    faults = stand_in.faults["POST /channels/{channel_id}/messages"]
    faults += [500] * 99
    await until(lambda: len(faults) < 99)
    bot.child.terminate()
    assert await asyncio.wait_for(bot.exit_code(), 5) == 0
    assert "Stopped" in bot.log
    faults.clear()

    await bot.start()
    await until(lambda: len(room.calls) == 2)
    assert "Call 2 of 75" in room.texts[-1]
    assert stand_in.statuses[SYNC] == 1
    doctor = await process("doctor").spawn()
    assert await doctor.exit_code() == 0
    assert "In sync" in doctor.log


@pytest.mark.parametrize(
    ("options", "advice"),
    [({"token": "wrong"}, "Reset Token"), ({}, "`bingohall run` syncs them")],
)
async def test_the_doctor_checks_the_token_and_the_commands(stand_in, process, options, advice):
    doctor = await process("doctor", **options).spawn()
    assert await doctor.exit_code() == 1
    assert advice in doctor.log
    assert stand_in.statuses[SYNC] == 0
