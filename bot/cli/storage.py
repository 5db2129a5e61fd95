"""The commands that copy, restore, hand over or delete stored data."""

import asyncio
import itertools
import shutil
import sqlite3
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import discord

from bot.cli.environment import bad_token, can_ask, find_token, load_settings, no_token
from bot.cli.first_run import ask_for_new_bot, logged_in, save_token
from bot.rules.text import count
from bot.settings import Settings
from bot.ui import syncing
from bot.ui.application import read_owner, servers_of
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS
from data import application, backups, files, guilds, migrations, privacy, transfer
from data.database import Connection, Database
from data.disk import Disk

# Copy the database, for `bingohall backup` and `bingohall copy-db`.


def _database(stack: AsyncExitStack, url_or_path: str) -> Database:
    db = Database(url_or_path if "://" in url_or_path else f"sqlite:///{url_or_path}")
    stack.push_async_callback(db.close)
    return db


def check_exists(db: Database) -> None:
    db.check_files()
    if db.path and not db.path.is_file():
        raise click.ClickException(f"There is no database at {db}. `bingohall run` logs its path.")


def _scratch_file(stack: AsyncExitStack, beside: Path) -> Path:
    """Name a temporary file on a disk that the host has already trusted with this data."""
    try:
        folder = TemporaryDirectory(prefix=f"{beside.name}.", suffix=".partial", dir=beside.parent)
    except OSError as error:
        raise click.ClickException(f"Cannot write in {beside.parent}: {error.strerror}.") from None
    return Path(stack.enter_context(folder)) / "hall.db"


async def _is_up_to_date(db: Database) -> bool:
    found = await db.read(migrations.current)
    if found is None:
        raise click.ClickException(f"{db} has no Bingo Hall data. Check that it is the right one.")
    return found == migrations.revisions()[0]


async def _transfer(source: Database, target: Database) -> transfer.Totals:
    await target.upgrade()
    rows = (await source.read(transfer.totals)).rows
    with click.progressbar(length=rows, label="Copying", file=sys.stderr) as bar:
        return await transfer.copy(source, target, bar.update)


def _new_backup(source: Database, disk: Disk) -> Path:
    folder = disk.backups
    try:
        files.make_folder(folder)
    except OSError as error:
        raise click.ClickException(f"Cannot create {folder}: {error.strerror}.") from None
    stem = source.path.stem if source.path else "hall"
    return folder / f"{stem}-{datetime.now(UTC):%F-%H%M%S}.db"


async def backup(file: Path | None) -> None:
    async with AsyncExitStack() as stack:
        settings = load_settings()
        source = _database(stack, settings.database_url)
        check_exists(source)
        disk = Disk(source.path, settings.backup_folder, settings.disk_mb)
        file = file or _new_backup(source, disk)
        if source.path and file in (source.path, *files.companions(source.path)):
            raise click.ClickException(f"{file} is the database itself. Choose another name.")
        if not file.parent.is_dir():
            raise click.ClickException(f"There is no folder {file.parent}. Create it first.")
        original = source.path
        if original is None:  # PostgreSQL's backup is a SQLite file too, for copy-db to restore
            if not await _is_up_to_date(source):
                raise click.ClickException(
                    f"{source} is from an earlier release. Back it up with that release or with "
                    "pg_dump, or start the bot once to upgrade it."
                )
            original = _scratch_file(stack, file)
            await _transfer(source, _database(stack, str(original)))
        await asyncio.to_thread(backups.copy_file, original, file, disk)
    click.echo(f"Backed up {source} to {file}")


def _is_placeholder(path: Path) -> bool:
    """Return whether this is an empty file with no -wal, so that filling it loses nothing."""
    return path.is_file() and not (files.has_content(path) or files.beside(path, "-wal").exists())


async def copy(source_url: str, target_url: str) -> None:
    async with AsyncExitStack() as stack:
        source, target = _database(stack, source_url), _database(stack, target_url)
        check_exists(source)
        if source.url == target.url:
            raise click.ClickException("FROM and TO are the same database.")
        await source.hold()
        if source.path:
            await asyncio.to_thread(backups.check_ours, source.path)
        if not await _is_up_to_date(source):
            if source.path:  # upgrade a copy, so that an old backup stays as it is
                scratch = _scratch_file(stack, source.path)
                await asyncio.to_thread(backups.copy_file, source.path, scratch)
                source = _database(stack, str(scratch))
            await source.upgrade()
        if target.path and _is_placeholder(target.path):
            target.path.unlink()
        totals = await _transfer(source, target)
    click.echo(
        f"Copied {totals.rows:,} rows to {target}. Row counts and balances match "
        f"({totals.chips:,} chips). Point BINGOHALL_DATABASE_URL there and start the bot."
    )


# Put a backup in the database's place, for `bingohall restore`.

_PARTS = ("", "-wal", "-shm", "-journal")


async def _stage(file: Path, staged: Path) -> None:
    """Copy the backup and check the copy, so that the backup itself is only ever read."""
    for part in ("", "-wal"):
        if files.beside(file, part).is_file():
            files.beside(staged, part).touch(files.FILE_MODE)
            await asyncio.to_thread(shutil.copyfile, files.beside(file, part), f"{staged}{part}")
    if flaw := await asyncio.to_thread(backups.flaw, staged):
        raise click.ClickException(f"{file} {flaw}. Nothing was changed. Choose another backup.")
    db = Database(f"sqlite:///{staged}")
    try:
        await db.read(migrations.current)  # refuses a newer release's
    finally:
        await db.close()


def _set_aside(path: Path) -> Path | None:
    """Rename a database's files without opening them, since they may be damaged."""
    present = [part for part in _PARTS if files.beside(path, part).exists()]
    names = (
        files.beside(path, f".replaced-{datetime.now(UTC):%F}-{n}.bak") for n in itertools.count(1)
    )
    kept = next(n for n in names if not any(files.beside(n, part).exists() for part in _PARTS))
    for part in present:
        files.beside(path, part).rename(files.beside(kept, part))
    return files.beside(kept, present[0]) if present else None


async def restore(file: Path, *, ask: bool) -> None:
    settings = load_settings()
    db = Database(settings.database_url, backup_folder=settings.backup_folder)
    try:
        if db.path is None:
            raise click.ClickException(
                "To restore to PostgreSQL, create an empty database and run "
                f'`bingohall copy-db "{file}" URL`.'
            )
        if file in (db.path, *files.companions(db.path)):
            raise click.ClickException(f"{file} is the database itself. Name a backup.")
        if await db.in_use():
            raise click.ClickException("The bot is running. Stop it, then run this again.")
        await db.hold()
        files.delete_staged(db.path)
        with TemporaryDirectory(".partial", f"{db.path.name}.", db.path.parent) as folder:
            staged = Path(folder) / "hall.db"
            await _stage(file, staged)
            folders = file.parent, db.disk.backups
            await asyncio.to_thread(backups.fetch_pictures, staged, *folders)
            if ask:
                click.confirm(f"Put {file} in the place of {db}?", abort=True)
            if kept := _set_aside(db.path):
                click.echo(f"What was there is kept as {kept}. Delete it once all is well.")
            staged.rename(db.path)
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"Cannot restore {file}: {error}.") from None
    finally:
        await db.close()
    click.echo(f"Restored {file} to {db}. Start the bot, and games go on from that moment.")


# Delete one server's data, for `bingohall forget-server`.


async def forget_server(guild_id: int, *, ask: bool) -> None:
    settings = load_settings()
    db = Database(
        settings.database_url, backup_folder=settings.backup_folder, disk_mb=settings.disk_mb
    )
    try:
        check_exists(db)
        if await db.in_use():
            raise click.ClickException(
                "The bot is running, and would go on writing that server's games. Stop it, run "
                "this again, then start it. Other servers' games go on from where they were."
            )
        await db.upgrade()
        found = await db.read(guilds.holdings, guild_id)
        if not found.rows:
            await db.scrub(rebuild=True)  # an earlier run may have been interrupted just here
            raise click.ClickException(f"Nothing is kept for server {guild_id} in {db}.")
        server = f"server {guild_id}" + (f" ({found.name!r})" if found.name else "")
        if ask:
            click.confirm(
                f"Delete the games, chips, records and settings of {server}, with "
                f"{found.people:,} of its members? This cannot be undone.",
                abort=True,
            )
        await db.in_batches(privacy.delete_server, guild_id)
        if not await db.scrub(rebuild=True):
            raise click.ClickException(
                f"Deleted {server}, but another program is reading {db}, so traces remain in its "
                "files. Close that program and run this again."
            )
    finally:
        await db.close()
    click.echo(
        f"Deleted all that was kept for {server}. Replace or delete your backups too. If the bot "
        "is still in that server, it starts afresh there."
    )


# Give the database to another bot, for `bingohall change-bot`.

_MAX_NAMED = 10


def change_bot(*, ask: bool) -> None:
    settings = load_settings()
    check_exists(Database(settings.database_url))
    # In a terminal it asks, since a saved token is most likely the old bot's.
    pasted = ask_for_new_bot() if can_ask(settings) else None
    token = pasted or find_token(settings)
    if token is None:
        raise click.ClickException(no_token())
    try:
        outcome = asyncio.run(_change(settings, token, ask=ask))
    except discord.LoginFailure:
        raise click.ClickException(bad_token(settings)) from None
    except DISCORD_ERRORS as error:
        raise click.ClickException(
            f"Cannot reach Discord ({describe(error)}). Nothing was changed."
        ) from None
    if pasted:
        save_token(pasted)
    click.echo(outcome)


async def _change(settings: Settings, token: str, *, ask: bool) -> str:
    async with logged_in(token) as (http, application_id):
        joined = await servers_of(http)
    db = Database(settings.database_url)
    try:
        if await db.in_use():
            raise click.ClickException("The bot is running. Stop it, then run this again.")
        owner = await read_owner(db)
        if owner is None:
            raise click.ClickException(f"{db} has no Bingo Hall data, so any bot may run on it.")
        if owner.application_id == application_id:
            return f"{db} already belongs to this token's bot."
        click.echo(_consequences(owner.servers, joined, application_id))
        if ask:
            click.confirm(f"Give {db} to application {application_id}?", abort=True)
        await db.upgrade()
        await db.write(_hand_over, application_id)
    finally:
        await db.close()
    return f"{db} now belongs to application {application_id}. Start the bot."


def _hand_over(db: Connection, application_id: int) -> None:
    application.set_owner(db, application_id)
    application.forget_dms(db)  # even where the old bot's ID was never stored


def _consequences(servers: frozenset[int], joined: set[int], application_id: int) -> str:
    missing = sorted(servers - joined)
    lines = [
        f"The database has data for {count(len(servers), 'server')}, "
        f"and this bot is in {len(servers) - len(missing)}.",
        "The old bot's posts will no longer change, and their buttons will not work.",
    ]
    if missing:
        named = ", ".join(map(str, missing[:_MAX_NAMED]))
        more = f" and {len(missing) - _MAX_NAMED} more" if len(missing) > _MAX_NAMED else ""
        lines += [
            f"It is not in {named}{more}. There, bingo games will end at its first start, and all "
            "data will be deleted 30 days later unless it has been invited. To invite it first:",
            syncing.invite_link(application_id),
        ]
    return "\n".join(lines)
