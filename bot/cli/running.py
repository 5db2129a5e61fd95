"""Run the bot from its first connection to a clean stop, for `bingohall run`."""

import asyncio
import logging
import signal
from contextlib import suppress

import click
import discord

from bot.cli.backing_up import back_up_daily
from bot.cli.environment import bad_token, can_ask, find_token, load_settings, no_token
from bot.cli.first_run import ask_for_token
from bot.cli.memory import start_memory_upkeep
from bot.client import BingoBot
from bot.services.background import Background
from bot.settings import Settings
from bot.ui.application import OtherBotError, exists
from bot.ui.direct_press import DirectPresses
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS
from data import backups, migrations
from data.database import Database
from data.shards import Shards

log = logging.getLogger(__name__)

# Discord resets the token of a bot that connects more often than every 86 s, all day long.
_MAX_WAIT_SECONDS = 120
_STOP_SECONDS = 3.5
_REPORT_SECONDS = 10
_AUTHENTICATION_FAILED = 4004


def run(shards: Shards | None) -> None:
    settings = load_settings()
    Database(settings.database_url, shards)  # refuses a URL or shards that cannot work
    token = find_token(settings)
    if token is None and not can_ask(settings):
        raise click.ClickException(no_token())
    # Libraries stay at WARNING whatever the host asks: below that they log tokens and seeds.
    logging.basicConfig(level="WARNING", format="%(asctime)s %(levelname)s %(message)s")
    for package in ("bot", "cogs", "data"):
        logging.getLogger(package).setLevel(settings.log_level)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        while True:
            try:
                asyncio.run(_serve(settings, token or ask_for_token(settings), shards))
                break
            except discord.LoginFailure:
                if not can_ask(settings):
                    raise click.ClickException(bad_token(settings)) from None
                click.echo("Discord no longer accepts the saved token. Steps 2 and 3 replace it.")
                token = None
            except OtherBotError as error:
                if not can_ask(settings):
                    raise
                click.echo(f"{error}\n")
                token = None
    log.info("Stopped. Games go on from here at the next start.")


async def _serve(settings: Settings, token: str, shards: Shards | None) -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which asyncio handles
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    bot = BingoBot(settings, shards)
    start_memory_upkeep(lambda: bot.load.shedding)
    wait = 1
    while True:
        try:
            await _connect(bot, token)
            return
        except discord.app_commands.CommandSyncFailure as error:
            raise click.ClickException(f"{error}\nDiscord said: {error.text}") from None
        except discord.ConnectionClosed as error:
            if error.code == _AUTHENTICATION_FAILED:
                raise discord.LoginFailure from None
            raise click.ClickException(
                f"Discord refused the connection with code {error.code}. Check --shard-count."
            ) from None
        except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
            log.warning("Cannot reach Discord (%s). Trying again in %d s.", describe(error), wait)
        await asyncio.sleep(wait)
        bot, wait = BingoBot(settings, shards), min(wait * 2, _MAX_WAIT_SECONDS)


async def _needs_upgrade(db: Database) -> bool:
    if not exists(db):
        return False
    # A damaged file or an unsuitable pooler would fail the read, with a poorer message.
    if db.path:
        await asyncio.to_thread(backups.check_ours, db.path)
    else:
        await db.hold()
    return await db.read(migrations.current) not in (None, migrations.revisions()[0])


async def _connect(bot: BingoBot, token: str) -> None:
    presses = DirectPresses(bot, bot.router)
    upkeep = Background()
    try:
        bot.reports_every = _REPORT_SECONDS
        # Opening it first reports its faults even with no network. An upgrade has to wait until
        # the bot is known to be the right one, since the old release could not open it afterwards.
        if not await _needs_upgrade(bot.db):
            await bot.db.open()
        await bot.login(token)
        if bot.db.path:
            upkeep.start(back_up_daily(bot.db.path, bot.db.disk))
        await bot.connect()
    finally:
        await upkeep.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), _STOP_SECONDS)
        await presses.close()
    if bot.fatal:
        raise bot.fatal
