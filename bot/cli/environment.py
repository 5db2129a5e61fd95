"""Read the settings for a command, and explain any that are wrong or misspelt."""

import os
import re
import sys
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

import click
from pydantic import ValidationError

from bot.settings import Settings, env_file, file_values, token_file, unreadable_setting
from bot.ui.application import PORTAL
from data import postgres_security, urls
from data.errors import UnusableDatabaseError

# Telling a misspelt setting from a variable that belongs to another program.

_BRAND = "BINGOHALL"
# What people write for each setting, after the prefix and without the underscores.
_SPELLINGS = {
    "BINGOHALL_DATABASE_URL": [
        store + address
        for store in ("DATABASE", "DB", "SQLITE", "POSTGRES")
        for address in ("", "URL", "URI", "DSN", "PATH", "FILE")
    ],
    "BINGOHALL_BACKUP_FOLDER": ["BACKUPFOLDER", "BACKUPDIR", "BACKUPPATH", "BACKUPS"],
    "BINGOHALL_LOG_LEVEL": ["LOGLEVEL", "LOGLVL", "LOGGINGLEVEL"],
    "DISCORD_TOKEN": ["DISCORDTOKEN", "DISCORDBOTTOKEN", "BOTTOKEN", "TOKEN"],
}


def intended_setting(name: str, *, in_file: bool, given: set[str]) -> str | None:
    """Return the setting that this name was meant to be, if any.

    A name with our prefix is ours, even beside the real setting, which the Docker image and the
    systemd unit always give. Any other may be another program's. It counts only while the real
    setting is missing, and in the environment only if it is a slip of the full name.
    """
    if name in _SPELLINGS:
        return None
    letters = _letters(name)
    rest = _after_prefix(letters)
    for setting, spellings in _SPELLINGS.items():
        if rest is not None:
            matches = any(_is_close(rest, spelling) for spelling in spellings)
        elif setting in given:
            matches = False
        elif in_file and setting != "BINGOHALL_BACKUP_FOLDER":  # BACKUP_DIR is often another's
            matches = any(_is_close(letters.removeprefix("BINGO"), s) for s in spellings)
        else:
            matches = _is_close(letters, _letters(setting))
        if matches:
            return setting
    return None


def _letters(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", name).replace("POSTGRESQL", "POSTGRES")


def _after_prefix(letters: str) -> str | None:
    """Return what follows our prefix, however that is spelt, or None if it is not there."""
    lengths = range(len(_BRAND) - 1, len(_BRAND) + 2)
    length = max(lengths, key=lambda n: SequenceMatcher(None, letters[:n], _BRAND).ratio())
    return letters[length:] if _is_close(letters[:length], _BRAND) else None


def _is_close(written: str, right: str) -> bool:
    """Allow about one slip in eight letters, which keeps DATABASE_USER from DATABASE_URL."""
    similarity = SequenceMatcher(None, written, right).ratio()
    return similarity >= 7 / 8 and abs(len(written) - len(right)) <= 1


# The token and the settings.

_WHERE = f"the Bot page at {PORTAL}"


def no_token() -> str:
    return (
        "No token: run `bingohall run` in a terminal, or put DISCORD_TOKEN=... in a file named "
        f".env ({(env_file() or Path('.env')).absolute()}), with the token from {_WHERE}"
    )


def bad_token(settings: Settings) -> str:
    saved = settings.discord_token is None
    then = "give it to `bingohall run` in a terminal" if saved else "set DISCORD_TOKEN to it"
    return f"Discord rejected the token: press Reset Token on {_WHERE} and {then}"


def can_ask(settings: Settings) -> bool:
    """Return whether there is a terminal to ask for a token, and no setting to override it."""
    return settings.discord_token is None and sys.stdin is not None and sys.stdin.isatty()


def find_token(settings: Settings) -> str | None:
    """Return the token from the settings, or else the one that `bingohall run` has saved."""
    if settings.discord_token:
        return settings.discord_token.get_secret_value()
    try:
        return token_file().read_text("ascii", errors="ignore").strip() or None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise click.ClickException(f"Cannot read {token_file()}: {error.strerror}.") from None


def load_settings() -> Settings:
    """Read the settings, refusing any mistake that would leave one silently unused."""
    try:
        _check_names()
        settings = Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"BINGOHALL_{first['loc'][0]}".upper()
        raise click.ClickException(f"{name} is wrong. {first['msg']}.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read .env: {error.strerror}.") from None
    with suppress(UnusableDatabaseError):  # a bad URL is reported when the database is opened
        _check_database(settings.database_url)
    return settings


def _check_names() -> None:
    if name := unreadable_setting():
        raise click.ClickException(
            f"The line for {name} in {env_file()} cannot be read. "
            f"Write it as {name}=value, and close any quotes."
        )
    in_file = {name.upper() for name in file_values()}
    given = in_file | {name.upper() for name, value in os.environ.items() if value}
    for name in sorted(given):
        if setting := intended_setting(name, in_file=name in in_file, given=given):
            where = env_file() if name in in_file else "the environment"
            message = f"{name} in {where} is not a setting. Rename it to {setting}, or remove it."
            if not intended_setting(name, in_file=name in in_file, given={setting}):
                message += f" If it is another program's, set {setting} as well."
            raise click.ClickException(message)


def _check_database(text: str) -> None:
    url = urls.parse_url(text)
    if urls.is_sqlite(url):
        if urls.sqlite_path(url) is None:
            raise click.ClickException(
                "BINGOHALL_DATABASE_URL names a database in memory, which is lost when the bot "
                f"stops. {urls.SQLITE_FORMS}"
            )
        return
    values = file_values()
    for parameter, variable in postgres_security.VARIABLES.items():
        value = values.get(variable.lower())
        if value and value != os.environ.get(variable):
            raise click.ClickException(
                f"{variable} has no effect in {env_file()}. "
                f"Move it into BINGOHALL_DATABASE_URL, as ?{parameter}={value}"
            )
