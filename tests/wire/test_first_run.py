"""The first start, in a terminal, and what the doctor reads from the developer portal."""

import asyncio
import os
import pty
import re
import runpy
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import pytest

from tests.wire import payloads
from tests.wire.process import ROOT, until
from tests.wire.stand_in import TOKEN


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


@pytest.fixture
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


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


async def test_the_token_is_asked_for_checked_and_saved(stand_in, room, url, process, home):
    async with run_in_terminal(stand_in, url) as terminal:
        await terminal.paste("123456789012345678", "That is an application ID")
        await terminal.paste("aB-_" * 8, "That is a client secret")
        await terminal.paste("möglich", "not a token")
        await terminal.paste("wrong.token", "rejected that token")
        assert not list(home.rglob("token"))
        await terminal.paste(f' "Bot {TOKEN}" ', "is connected")
    assert TOKEN not in terminal.text
    assert "New Application" in terminal.text
    assert "permissions=274877959168" in terminal.text
    links = re.findall(r"permissions=(\d+)", terminal.text.partition("type /hall open")[0])
    basics, everything = (discord.Permissions(int(bits)) for bits in links)
    assert basics < everything
    assert everything.manage_roles
    assert everything.speak
    assert "type /hall open" in terminal.text
    (saved,) = home.rglob("token")
    assert (saved.read_text(), saved.stat().st_mode & 0o777) == (TOKEN, 0o600)

    await (await process("doctor", token="").spawn()).says("Discord knows it")
    await (await process(token="wrong").spawn()).says("set DISCORD_TOKEN")

    saved.write_text("since.reset")
    async with run_in_terminal(stand_in, url) as terminal:
        await terminal.paste(TOKEN, "is connected")
    assert "no longer accepts" in terminal.text
    assert saved.read_text() == TOKEN


def test_python_m_bot_runs_it_and_with_no_terminal_names_the_file(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bot"])
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="1"):
        runpy.run_module("bot", run_name="__main__")
    assert str(Path(".env").absolute()) in capsys.readouterr().err


async def test_the_doctor_names_the_portals_harmful_settings(process, monkeypatch):
    harmful = {"bot_require_code_grant": True, "interactions_endpoint_url": "http://localhost"}
    application = payloads.application() | harmful
    monkeypatch.setattr(payloads, "application", lambda: application)
    doctor = await process("doctor").spawn()
    assert await doctor.exit_code() == 1
    for setting in ("Endpoint URL", "Code Grant", "Public Bot", "Privacy Policy URL"):
        assert setting in doctor.log
    assert doctor.log.count("oauth2/authorize") == 2
