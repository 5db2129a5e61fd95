"""Copy the database, for `bingohall backup` and `bingohall copy-db`."""

import asyncio
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.environment import load_settings
from data import backups, files, migrations, transfer
from data.database import Database
from data.disk import Disk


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
