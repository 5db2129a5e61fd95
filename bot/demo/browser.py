"""`bingohall demo`: the person plays in two browser tabs, in real time."""

import asyncio
import logging
import signal
import threading
import time
import webbrowser
from contextlib import suppress

import click
import discord
import simcord
from simcord.preview import Preview

from bot.demo.crowd import Crowd, gather, latest
from bot.demo.simulator import tab
from bot.rules.bingo.layouts import Layout

_TICK = 0.25
_START_AFTER = 10
_WELCOME = (
    "Welcome! This Discord is simulated and we robots are made up, but the bot is real. "
    "Press **Join**, and I will start a few seconds later. Your card arrives in the other tab, "
    "and **My card** shows it here. For the other games, type `/` and pick from the menu; "
    "this page cannot read a command that is typed out whole."
)


def _open(urls: list[str]) -> None:
    for url in urls:
        webbrowser.open_new_tab(url)


async def _tick(
    crowd: Crowd, person: simcord.MemberActor, tabs: list[Preview], turn: asyncio.Lock
) -> None:
    env, lobby = crowd.env, latest(crowd.channel, "Start")
    last, shown, waited = time.monotonic(), 0, 0.0
    while True:
        await asyncio.sleep(_TICK)
        async with turn:
            passed, last = min(time.monotonic() - last, 1), time.monotonic()
            # Time stands still until the person joins, or the lobby might close as they read.
            if lobby is None or person.user.dm_channel.history():
                waited += passed
                await env.advance_time(passed)
            if lobby and latest(crowd.channel, "Start") != lobby:
                lobby = None
            elif lobby and waited > _START_AFTER:
                await crowd.host.click(lobby, label="Start")
                lobby = None
            if shown != len(env.http_requests):
                shown = len(env.http_requests)
                for each in tabs:
                    with suppress(simcord.SetupError):  # the person has ended that tab
                        await each.refresh()
            await crowd.play()


async def serve(layout: Layout, words: bool, *, open_tabs: bool) -> None:
    logging.basicConfig(level="ERROR")
    turn = asyncio.Lock()
    async with gather() as crowd:
        env, channel = crowd.env, crowd.channel
        rights = discord.Permissions(manage_messages=True, manage_guild=True)
        admin = crowd.guild.create_role("Admin", permissions=rights)
        person = crowd.guild.add_member(env.create_user("You"), roles=[admin])
        await crowd.host.send(channel, _WELCOME)
        await crowd.open(layout, words, pace=5)
        await crowd.play()
        async with (
            tab(env, channel, person, turn) as hall,
            tab(env, person.user.dm_channel, person.user, turn) as dm,
        ):
            click.echo(f"Channel: {hall.url}\nYour DMs: {dm.url}\nPress Ctrl+C to stop.")
            if open_tabs:  # some browsers do not return until they are closed
                threading.Thread(target=_open, args=([dm.url, hall.url],), daemon=True).start()
            ticking = asyncio.create_task(_tick(crowd, person, [hall, dm], turn))
            closing = asyncio.create_task(hall.wait_closed())
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closing.cancel)
            try:
                await asyncio.wait([ticking, closing], return_when=asyncio.FIRST_COMPLETED)
            finally:
                closing.cancel()
                async with turn:
                    ticking.cancel()
                with suppress(asyncio.CancelledError):
                    await ticking
