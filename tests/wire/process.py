"""The bot's process, and its log."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

from tests.wire.stand_in import TOKEN

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=40):
    """Poll until the condition holds. The limit is only there to end a test that has failed."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


class Process:
    def __init__(
        self, stand_in, url, *arguments, token=TOKEN, module="tests.wire.launcher", scheme="http"
    ):
        self._command = sys.executable, "-m", module, str(stand_in.port), *(arguments or ["run"])
        self._settings = {
            "DISCORD_TOKEN": token,
            "BINGOHALL_DATABASE_URL": url,
            "BINGOHALL_LOG_LEVEL": "DEBUG",
            "STAND_IN_SCHEME": scheme,
            "PYTHONPATH": str(ROOT),
        }
        if stand_in.gateway.voice:
            self._settings["SSL_CERT_FILE"] = str(stand_in.gateway.voice.certificate)
        self.log = ""
        self.child = None

    async def spawn(self, folder=None):
        self._since = len(self.log)
        self.child = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=folder,
            env={**os.environ, **self._settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        async for line in self.child.stdout:
            self.log += line.decode()

    async def says(self, words):
        await until(lambda: words in self.log[self._since :] or self._reading.done())
        assert words in self.log[self._since :], self.log

    async def start(self, folder=None):
        await self.spawn(folder)
        await self.says("is connected")
        return self

    async def exit_code(self):
        await until(self._reading.done)
        return await self.child.wait()

    async def kill(self):
        if self.child:
            with suppress(ProcessLookupError):
                self.child.kill()
            await self.exit_code()
