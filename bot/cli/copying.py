"""`bingohall backup` and `bingohall copy-db`."""

import asyncio
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.cli.environment import load_settings
from data import backups, transfer
from data.database import Database


def _database(stack: AsyncExitStack, url_or_path: str) -> Database:
    db = Database(url_or_path if "://" in url_or_path else f"sqlite:///{url_or_path}")
    stack.push_async_callback(db.close)
    return db


def _check_exists(db: Database) -> None:
    if db.path and not (db.path.is_file() and db.path.stat().st_size):
        raise click.ClickException(f"There is no database at {db}. `bingohall run` logs its path.")


async def _transfer(source: Database, target: Database) -> transfer.Totals:
    await target.open()
    rows = (await source.read(transfer.totals)).rows
    with click.progressbar(length=rows, label="Copying", file=sys.stderr) as bar:
        return await transfer.copy(source, target, bar.update)


async def backup(file: Path) -> None:
    async with AsyncExitStack() as stack:
        source = _database(stack, load_settings().database_url)
        _check_exists(source)
        if file == source.path:
            raise click.ClickException(f"{file} is the database itself. Choose another name.")
        if not file.parent.is_dir():
            raise click.ClickException(f"There is no folder {file.parent}. Create it first.")
        original = source.path
        if original is None:  # PostgreSQL's backup is a SQLite file too, for copy-db to restore
            original = Path(stack.enter_context(TemporaryDirectory())) / "hall.db"
            await _transfer(source, _database(stack, str(original)))
        await asyncio.to_thread(backups.copy_file, original, file)
    click.echo(f"Backed up {source} to {file}")


async def copy(source_url: str, target_url: str) -> None:
    async with AsyncExitStack() as stack:
        source, target = _database(stack, source_url), _database(stack, target_url)
        _check_exists(source)
        if source.url == target.url:
            raise click.ClickException("FROM and TO are the same database.")
        await source.open()
        totals = await _transfer(source, target)
    click.echo(
        f"Copied {totals.rows:,} rows to {target}. Row counts and balances match "
        f"({totals.chips:,} chips). Point BINGOHALL_DATABASE_URL there and start the bot."
    )
