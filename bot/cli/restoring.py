"""Put a backup in the database's place, for `bingohall restore`."""

import asyncio
import shutil
import sqlite3
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.environment import load_settings
from data import backups, daily_backups, files, migrations
from data.database import Database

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
    names = (files.beside(path, f".replaced-{datetime.now(UTC):%F}-{n}.bak") for n in count(1))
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
            await asyncio.to_thread(daily_backups.fetch_pictures, staged, *folders)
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
