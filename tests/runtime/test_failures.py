"""A fault of the bot's own is told apart from one of the network's, and the bot always closes."""

import asyncio

import aiohttp
import pytest
from aiohttp import web

from bot.client import create_bot
from bot.settings import Settings
from bot.ui.pacing import with_network_errors
from bot.ui.screen import DISCORD_ERRORS
from tests.support.hall import refused


@pytest.mark.parametrize("error", [FileNotFoundError, PermissionError, TimeoutError])
async def test_a_handlers_own_os_error_is_a_fault_with_a_traceback(
    hall, monkeypatch, caplog, error
):
    def broken(*_):
        raise error("a font")

    monkeypatch.setattr("cogs.help._help", broken)
    hall.expects_errors = True
    assert "went wrong on my side" in refused(await hall.type(hall.host, "help"))
    assert f"{error.__name__}: a font" in caplog.text
    assert "Traceback" in caplog.text
    hall.env._errors.clear()  # or the simulator would raise it again as it stops


async def test_a_request_that_times_out_counts_as_discords():
    answer = asyncio.Event()

    async def stall(_):
        await answer.wait()
        return web.Response()

    runner = web.ServerRunner(web.Server(stall))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    trace, timeout = with_network_errors(aiohttp.TraceConfig()), aiohttp.ClientTimeout(0.05)
    async with aiohttp.ClientSession(trace_configs=[trace], timeout=timeout) as session:
        with pytest.raises(DISCORD_ERRORS):
            await session.get(f"http://127.0.0.1:{runner.addresses[0][1]}")
    answer.set()
    await runner.cleanup()


async def test_a_sleep_that_is_cancelled_just_as_it_is_woken_stays_cancelled(url):
    async with create_bot(Settings(database_url=url)) as bot:
        sleeper = asyncio.create_task(bot.clock.sleep(60, unless="alarm"))
        await asyncio.sleep(0)
        bot.clock.wake("alarm")
        sleeper.cancel()
        await asyncio.wait([sleeper])
        assert sleeper.cancelled()
