"""Ask the host for the bot's token, check it with Discord, and save it."""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import click
import discord
from discord.http import HTTPClient

from bot.settings import Settings, token_file
from bot.ui import syncing
from bot.ui.application import PORTAL, OtherBotError, bot_page, check_bot, read_owner
from bot.ui.pacing import DeadlineConnector
from bot.ui.router import describe
from bot.ui.screen import DISCORD_ERRORS
from data.database import Database

_STEPS = """Bingo Hall needs a token, which is your bot's password on Discord.

  1. {first}
  2. On its Bot page, press Reset Token, and then Copy.
  3. Paste it here and press Enter. Nothing shows as you paste.
"""
_WHERE = "The token is on the Bot page, under Reset Token."
_MISTAKES = {
    r"\d{17,20}": f"That is an application ID. {_WHERE}",
    r"[0-9a-f]{64}": f"That is a public key. {_WHERE}",
    r"[\w-]{32}": f"That is a client secret. {_WHERE}",
    r"https?://.*": f"That is a link. {_WHERE}",
    # Some Windows consoles type Ctrl+V as a character.
    r"\x16*": "Nothing was pasted. Try a right-click, and then Enter.",
    r".*[^\w.-].*": f"That is not a token. {_WHERE}",
}


def ask_for_token(settings: Settings) -> str:
    """Ask until Discord and the database accept a token, then save it and say what to do next."""
    click.echo(_STEPS.format(first=asyncio.run(_first_step(settings))))
    token, application_id = _accepted(settings.database_url)
    save_token(token)
    click.echo(
        f"\nThe token works, and is saved in {token_file()}\n\n"
        f"Open this link to add the bot to your server:\n{syncing.invite_link(application_id)}\n\n"
        "Or this one, to allow spoken calls, events, pings and winners' roles too:\n"
        f"{syncing.invite_link(application_id, syncing.ALL_PERMISSIONS)}\n\n"
        "Then type /hall open in a channel. Keep this window open: closing it stops the bot.\n"
    )
    return token


def ask_for_new_bot() -> str:
    """Ask until Discord accepts a token, whichever bot it is for. It is not saved."""
    click.echo(_STEPS.format(first=f"Open {PORTAL} and choose the bot that is to have the data."))
    token, _ = _accepted(database_url=None)
    return token


async def _first_step(settings: Settings) -> str:
    db = Database(settings.database_url)
    try:
        owner = await read_owner(db)
    finally:
        await db.close()
    if owner is None:
        return f"Open {PORTAL} and press New Application."
    return (
        f"A bot has run here before, and its data is in {db}\n"
        "     Reuse that bot, and do not make a new one. If its old folder has a .env file, copy\n"
        "     that into this folder and start again. Otherwise open the same bot at\n"
        f"     {bot_page(owner)}"
    )


def _accepted(database_url: str | None) -> tuple[str, int]:
    while True:
        typed = click.prompt("Token", hide_input=True)
        pasted = Settings.model_validate({"discord_token": typed}).discord_token
        token = pasted.get_secret_value() if pasted else ""
        if mistake := _mistake(token):
            click.echo(mistake)
            continue
        try:
            return token, asyncio.run(_application_id(token, database_url))
        except OtherBotError as error:
            click.echo(str(error))
        except discord.LoginFailure:
            click.echo("Discord rejected that token. Press Reset Token, and paste the new one.")
        except DISCORD_ERRORS as error:
            click.echo(f"Cannot reach Discord ({describe(error)}). Paste it again to retry.")


def _mistake(token: str) -> str | None:
    return next((why for form, why in _MISTAKES.items() if re.fullmatch(form, token, re.A)), None)


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[tuple[HTTPClient, int]]:
    """Yield a way to make requests as this token's bot, and its application's ID."""
    http = HTTPClient(asyncio.get_running_loop(), DeadlineConnector())
    try:
        await http.static_login(token)
        yield http, int((await http.application_info())["id"])
    finally:
        await http.close()


async def _application_id(token: str, database_url: str | None) -> int:
    async with logged_in(token) as (http, application_id):
        if database_url:
            db = Database(database_url)
            try:
                await check_bot(db, http, application_id)
            finally:
                await db.close()
    return application_id


def save_token(token: str) -> None:
    path = token_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is its owner's alone from the moment that it is made.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            file.write(token)
        Path(file.name).replace(path)
    except OSError as error:
        raise click.ClickException(
            f"Cannot save the token in {path}: {error.strerror}. Set DISCORD_TOKEN instead."
        ) from None
