"""Delete one server's data, for `bingohall forget-server`."""

import click

from bot.cli.copying import check_exists
from bot.cli.environment import load_settings
from data import guilds, purging
from data.database import Database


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
        await db.in_batches(purging.server, guild_id)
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
