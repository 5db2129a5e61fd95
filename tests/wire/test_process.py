"""Starting and stopping."""

import asyncio
import signal
import ssl
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.wire.process import until
from tests.wire.rest import ROUTES
from tests.wire.room import HOST
from tests.wire.world import RefusedError

SYNC = "PUT /applications/{application_id}/commands", 200


async def test_a_rejected_token_gets_one_line(process):
    bot = await process(token="wrong").spawn()
    assert await bot.exit_code() == 1
    (line,) = bot.log.splitlines()
    assert "Reset Token" in line


async def test_a_bad_certificate_is_not_called_a_network_fault(process, stand_in):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    await stand_in.stop()
    async with await asyncio.start_server(print, "127.0.0.1", stand_in.port, ssl=context):
        doctor = await process("doctor", scheme="https").spawn()
        await doctor.says("certificate cannot be verified")
        assert "Check the network" not in doctor.log


async def test_the_bot_waits_for_the_network_and_stops_cleanly(stand_in, room, process):
    await stand_in.stop()
    bot = await process().spawn()
    await bot.says("Trying again in 1 s")
    await bot.says("Trying again in 2 s")
    await stand_in.start()
    await bot.says("is connected")
    assert "permissions=274877959168" in bot.log  # view, send, send in threads, attach and embed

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


async def test_status_tells_running_from_cut_off_and_stopped(stand_in, room, process):
    async def status():
        command = await process("status").spawn()
        return await command.exit_code(), command.log

    bot = await process().start()
    await room.start(HOST, pace=120)
    code, text = await status()
    assert (code, "Running and connected" in text, "1 game" in text) == (0, True, True)
    dropped = asyncio.create_task(stand_in.gateway.drop(30))
    await bot.says("lost its connection")
    code, text = await status()
    assert (code, "not connected" in text) == (1, True)
    dropped.cancel()
    await bot.kill()
    code, text = await status()
    assert (code, "Not running" in text) == (1, True)


@pytest.mark.parametrize(
    ("options", "advice"),
    [({"token": "wrong"}, "Reset Token"), ({}, "`bingohall run` syncs them")],
)
async def test_the_doctor_checks_the_token_and_the_commands(stand_in, process, options, advice):
    doctor = await process("doctor", **options).spawn()
    assert await doctor.exit_code() == 1
    assert advice in doctor.log
    assert stand_in.statuses[SYNC] == 0


async def test_commands_are_synced_again_only_when_a_translation_has_changed(stand_in, process):
    async def syncs():
        await (await process().start()).kill()
        return stand_in.statuses["PUT /applications/{application_id}/commands", 200]

    assert [await syncs(), await syncs()] == [1, 1]
    coin = next(command for command in stand_in.rest.commands if command["name"] == "coin")
    coin["options"][0]["description_localizations"]["de"] = "Wappen oder Zahl"
    assert await syncs() == 2


async def test_a_rejected_command_stops_the_bot_and_is_named(stand_in, process, monkeypatch):
    def reject(rest, body, application_id):
        place = [command["name"] for command in body].index("coin")
        errors = {str(place): {"description": {"_errors": [{"code": "X", "message": "Too long"}]}}}
        raise RefusedError(400, 50035, {"errors": errors})

    monkeypatch.setitem(ROUTES, "PUT /applications/{application_id}/commands", reject)
    bot = await process().spawn()
    assert await bot.exit_code() == 1
    assert "command 'coin'" in bot.log
    assert "Too long" in bot.log
    assert "Cannot reach" not in bot.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_a_stop_during_a_print_spends_no_serial_and_leaves_no_child(room, process, how):
    bot = await process().start()
    await room.type(HOST, "hall open")
    await room.type(HOST, "hall print", cards=200)
    (child,) = await until(psutil.Process(bot.child.pid).children)
    if how is signal.SIGTERM:
        child.suspend()  # so that the PDF cannot be ready first
    bot.child.send_signal(how)
    assert await bot.exit_code() == (0 if how is signal.SIGTERM else -how)
    await until(lambda: ended(child))
    assert ("I was stopped" in room.told(HOST)) == (how is signal.SIGTERM)

    await bot.start()
    await room.type(HOST, "hall print", cards=1)
    await until(lambda: "1 paper card" in room.texts[0])


def ended(child):
    with suppress(psutil.NoSuchProcess):
        return child.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.sqlite
async def test_the_daily_backup_restores_what_was_played(room, process, tmp_path, monkeypatch):
    monkeypatch.setenv("BINGOHALL_BACKUP_FOLDER", str(tmp_path / "other disk"))
    bot = await process().start()
    await room.type(HOST, "daily")
    await bot.kill()
    backing_up = await process(module="tests.wire.early_backup").start()
    await backing_up.says("Saved today's backup")
    await room.type(HOST, "coin", call="heads", stake="100")

    (backup,) = (tmp_path / "other disk").iterdir()
    assert await (await process("restore", "--yes", str(backup)).spawn()).exit_code() == 1
    await backing_up.kill()
    assert await (await process("restore", "--yes", str(backup)).spawn()).exit_code() == 0
    await bot.start()
    assert await room.balance(HOST) == 1500
