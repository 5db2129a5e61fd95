"""The real process in a terminal of its own."""

import asyncio
import os
import pty
import sys
from contextlib import asynccontextmanager, suppress

from tests.wire.process import ROOT, until


class Terminal:
    def __init__(self, end):
        self.end, self.text = end, ""

    def read(self):
        with suppress(OSError):
            self.text += os.read(self.end, 65536).decode()
        return self.text

    async def paste(self, text, answer):
        await until(lambda: self.read().endswith("Token: "))
        since = len(self.text)
        os.write(self.end, f"{text}\n".encode())
        await until(lambda: answer in self.read()[since:])


@asynccontextmanager
async def run_in_terminal(stand_in, url, command="run"):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    terminal = Terminal(ours)
    settings = {"BINGOHALL_DATABASE_URL": url, "STAND_IN_SCHEME": "http", "PYTHONPATH": str(ROOT)}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.wire.launcher", str(stand_in.port), command),
        env={**os.environ, **settings},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    try:
        yield terminal
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
        print(terminal.read())  # for pytest to show on a failure
        os.close(ours)
        os.close(theirs)
