"""Give the database to another bot, for `bingohall change-bot`."""

import asyncio

import click
import discord

from bot.cli.copying import check_exists
from bot.cli.environment import bad_token, can_ask, find_token, load_settings, no_token
from bot.cli.first_run import ask_for_new_bot, logged_in, save_token
from bot.rules.text import count
from bot.settings import Settings
from bot.ui import syncing
from bot.ui.application import read_owner, servers_of
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS
from data import application
from data.database import Connection, Database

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
