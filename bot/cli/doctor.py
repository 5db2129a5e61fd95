"""`bingohall doctor` and `bingohall status`, which report on the bot and change nothing."""

import os
import platform
import shutil
import sys
import time
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any

import aiohttp
import click
import discord

from bot import voice
from bot.cli.environment import bad_token, find_token, load_settings, no_token
from bot.client import BingoBot
from bot.render import lettering
from bot.rules.text import count
from bot.settings import Settings, env_file, unknown_names
from bot.ui import syncing
from bot.ui.application import OtherBotError, check_bot
from bot.ui.pacing import DeadlineConnector
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS
from data import backups, chips, migrations, outbox, rounds, status, timers
from data.database import Connection, Database
from data.disk import MB, NEARLY_FULL, Disk
from data.errors import StorageError, UnusableDatabaseError
from data.shards import Shards

# What to install, for the system that the bot is on.


def for_fonts(debian_package: str) -> str:
    shaping = debian_package == "libfribidi0"
    match platform.system():
        case "Windows" if shaping:
            return "Put fribidi.dll in a folder on the PATH."
        case "Windows":
            return "Add the supplemental fonts in Settings, under Optional features."
        case "Darwin":
            return "Run: brew install fribidi" if shaping else "Restore the fonts in Font Book."
    if shutil.which("apt-get"):
        return f"Run: sudo apt-get install {debian_package}"
    return f"Install your system's package for what Debian calls {debian_package}."


def for_voice() -> str:
    how = f'In the bot\'s folder, run: "{sys.executable}" -m pip install ".[voice]"'
    return f"It takes Python 3.14 or older. {how}" if platform.system() == "Windows" else how


def disk_troubles(disk: Disk) -> list[tuple[str, str]]:
    """Return the subject and the details of each thing that is wrong."""
    if disk.database is None:
        return []
    found = []
    free = disk.measure().free
    if free < NEARLY_FULL:
        left = max(0, free) // MB
        full = f"The disk that holds {disk.database} is nearly full, with {left} MB free."
        advice = "Free some space or, if it has more, set BINGOHALL_DISK_MB."
        found.append(("Disk", f"{full} {advice}"))
    if stale := backups.daily_trouble(disk.database, disk.backups, time.time()):
        found.append(("Backups", stale))
    return found


# `bingohall doctor`'s checks, which are safe beside a running bot.

OK = "ok"
SKIPPED = "skipped"
LACKING = "lacking"
WARNING = "warning"
PROBLEM = "PROBLEM"
Findings = AsyncIterator[tuple[str, str, str]]  # the level, the subject, and the details


def _trouble_with_file(path: Path) -> str | None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, path) if p.exists()):
        return f"{path} cannot be written. Mend its permissions, or set BINGOHALL_DATABASE_URL."
    if path.exists() and (damage := backups.damage(path, thorough=True)):
        return f"{path} is damaged ({damage}). {backups.RESTORE}"
    return None


async def _database(db: Database) -> Findings:
    db.check_files()
    for subject, details in disk_troubles(db.disk):
        yield PROBLEM, subject, details
    if db.path and (trouble := _trouble_with_file(db.path)):
        yield PROBLEM, "Database", trouble
        return
    if db.path and db.path.exists():
        backups.check_ours(db.path)
    found = None
    if not db.path or db.path.exists():
        found = await db.read(migrations.current)
    if found != migrations.revisions()[0]:
        yield OK, "Database", f"{db} will be {'upgraded' if found else 'set up'} at the next start."
        yield SKIPPED, "Ledger", "There is nothing to check until then."
        return
    yield OK, "Database", f"{db} is up to date."
    if wrong := await db.read(chips.unbalanced):
        first = f"user {wrong[0].user_id} on server {wrong[0].guild_id}"
        yield (
            PROBLEM,
            "Ledger",
            f"Balances differ from the ledger: {len(wrong)}, first {first}. {backups.RESTORE}",
        )
    else:
        yield OK, "Ledger", "Every balance equals the sum of its ledger rows."


def _application(application: Mapping[str, Any]) -> list[tuple[str, str]]:
    """List the developer portal's settings that would break or expose the bot."""
    faults = (
        (
            application.get("interactions_endpoint_url"),
            PROBLEM,
            "No command will arrive. Clear Interactions Endpoint URL, under General Information.",
        ),
        (
            application.get("bot_require_code_grant"),
            PROBLEM,
            "The invite links will not work. Turn off Requires OAuth2 Code Grant, under Bot.",
        ),
        (
            application.get("bot_public"),
            WARNING,
            "Anyone can add the bot to their server. To stop that, set Install Link to None "
            "under Installation, and turn off Public Bot under Bot.",
        ),
        (
            not application.get("privacy_policy_url"),
            WARNING,
            "Discord requires a privacy link. Publish docs/privacy.md, and fill in "
            "Privacy Policy URL, under General Information.",
        ),
    )
    return [(level, details) for found, level, details in faults if found]


async def _discord(bot: BingoBot, settings: Settings, token: str) -> Findings:
    bot.http.connector = DeadlineConnector()
    try:
        user = await bot.http.static_login(token)
        yield OK, "Token", f"Discord knows it as {user['username']}."
        application = await bot.http.application_info()
        application_id = int(application["id"])
        try:
            await check_bot(bot.db, bot.http, application_id)
            yield OK, "Bot", "It may run on this database."
        except OtherBotError as error:
            yield PROBLEM, "Bot", str(error)
        except (StorageError, UnusableDatabaseError):
            yield SKIPPED, "Bot", "Mend the database first."
        for level, details in _application(application) or [(OK, "Its settings are right.")]:
            yield level, "Developer portal", details
        yield OK, "Invite for the basics", syncing.invite_link(application_id)
        everything = syncing.invite_link(application_id, syncing.ALL_PERMISSIONS)
        yield OK, "Invite for everything", everything
        await bot.load_cogs()
        if await syncing.in_sync(bot, application_id):
            yield OK, "Commands", "In sync."
        else:
            yield PROBLEM, "Commands", "Not in sync with Discord. `bingohall run` syncs them."
    except discord.LoginFailure:
        yield PROBLEM, "Token", bad_token(settings)
    except aiohttp.ClientConnectorCertificateError as error:
        yield PROBLEM, "Discord", f"It answers, but {describe(error)}."
    except DISCORD_ERRORS as error:
        yield PROBLEM, "Discord", f"Cannot reach it ({describe(error)}). Check the network."


async def _findings() -> Findings:
    try:
        settings = load_settings()
        token = find_token(settings)
    except click.ClickException as error:
        yield PROBLEM, "Settings", error.message
        return
    if unknown := unknown_names():
        yield PROBLEM, "Settings", f"Unknown: {', '.join(unknown)}. Compare with .env.example."
    else:
        yield OK, "Settings", f"Read from {env_file() or 'the environment; there is no .env here'}."
    lacking = lettering.lacking()
    for what, package in lacking:
        how = for_fonts(package)
        yield LACKING, "Fonts", f"Word cards cannot draw {what}, and list them as text. {how}"
    if not lacking:
        yield OK, "Fonts", "Word cards can draw emoji and every script that the bot knows."
    if voice.installed():
        yield OK, "Voice", "The libraries for speaking in a voice channel are installed."
    else:
        yield LACKING, "Voice", f"Calls cannot be spoken. {for_voice()}"

    try:
        db = Database(
            settings.database_url, backup_folder=settings.backup_folder, disk_mb=settings.disk_mb
        )
        try:
            async for finding in _database(db):
                yield finding
        finally:
            await db.close()
    except UnusableDatabaseError as error:
        yield PROBLEM, "Database", str(error)
    except StorageError as error:
        yield (
            PROBLEM,
            "Database",
            f"{error}. Check BINGOHALL_DATABASE_URL, and that the server is up.",
        )
    if token is None:
        yield PROBLEM, "Token", no_token()
        yield SKIPPED, "Commands", "Checking them takes a token."
        return
    try:
        bot = BingoBot(Settings(database_url=settings.database_url))  # never opened
    except UnusableDatabaseError:
        yield SKIPPED, "Token", "Mend the database first."
        return
    try:
        async for finding in _discord(bot, settings, token):
            yield finding
    finally:
        await bot.http.close()
        await bot.close()


async def run_all() -> bool:
    """Print each finding, and say whether all is well."""
    well = True
    async for level, subject, details in _findings():
        click.echo(f"{level:8}{subject}: {details}")
        well &= level != PROBLEM
    return well


# `bingohall status` asks the database, so it needs no token.

_TOO_FAR_BEHIND = 120


def _describe(db: Connection, now: float) -> tuple[bool, list[str]]:
    up_to_date = migrations.current(db) == migrations.revisions()[0]
    states = status.read(db) if up_to_date else []
    if not states:
        return False, ["Running, but still starting, or it is another release."]
    silent = [s for s in states if s.next_word_by is not None and s.next_word_by < now]
    connected = sum(state.connected for state in states if state not in silent)
    shards = states[0].shard_count
    if connected == shards:
        headline = "Running and connected."
    elif len(silent) == len(states):
        headline = "Running, but it has stopped responding."
    else:
        some = f" on {shards - connected} of {shards} shards" if connected else ""
        headline = f"Running, but not connected to Discord{some}."
    games = rounds.open_games(db)
    behind = max([0, *(now - timer.due_at for timer in timers.agenda(db, Shards())[:1])])
    lines = [
        headline,
        f"{count(len(games), 'game')} open, {sum(game.started for game in games)} under way.",
        f"{behind:.1f} s behind, with {count(outbox.count_unsent(db, now), 'post')} waiting.",
    ]
    if busy := max(state.busy_seconds for state in states):
        lines.append(f"Overloaded for {busy} s of the last minute: taps got no new picture.")
    return connected == shards and behind < _TOO_FAR_BEHIND, lines


async def show() -> bool:
    """Print how the bot is doing, and say whether all is well."""
    settings = load_settings()
    db = Database(
        settings.database_url, backup_folder=settings.backup_folder, disk_mb=settings.disk_mb
    )
    try:
        db.check_files()
        well, lines = False, [f"Not running on {db}."]
        if (not db.path or db.path.exists()) and await db.in_use():
            well, lines = await db.read(_describe, time.time())
    finally:
        await db.close()
    troubles = [details for _, details in disk_troubles(db.disk)]
    click.echo("\n".join([*lines, *troubles]))
    return well and not troubles
