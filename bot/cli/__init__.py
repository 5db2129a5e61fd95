"""The `bingohall` command. Subcommands import discord.py late, because it is slow."""

import io
import sys
from typing import Any

import click

from bot.cli import commands, games
from bot.rules.errors import RuleError
from data.errors import StorageError, UnusableDatabaseError


class _Commands(click.Group):
    """Turns every error that a person can mend into one line."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot take every character
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except (RuleError, UnusableDatabaseError) as error:
            raise click.ClickException(str(error)) from None
        except StorageError as error:
            raise click.ClickException(
                f"The database cannot be used: {error}. `bingohall doctor` says what to check."
            ) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bingohall")
def main() -> None:
    """Bingo Hall, a game-night bot for Discord. Try `bingohall demo` first."""


for _command in (*commands.COMMANDS, *games.COMMANDS):
    main.add_command(_command)
