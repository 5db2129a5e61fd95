"""The first start, in a terminal, and what the doctor reads from the developer portal."""

import re
import runpy
import sys
from pathlib import Path

import discord
import pytest

from tests.support.terminal import run_in_terminal
from tests.wire import payloads
from tests.wire.stand_in import TOKEN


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
