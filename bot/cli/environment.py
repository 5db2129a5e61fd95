"""Reading the settings for a command, and what to say when they are wrong."""

import click
from pydantic import ValidationError

from bot.settings import Settings

_WHERE = "the Bot page at https://discord.com/developers/applications"
NO_TOKEN = (
    f"No token: put DISCORD_TOKEN=... in a file named .env here, with the token from {_WHERE}"
)
BAD_TOKEN = f"Discord rejected the token: press Reset Token on {_WHERE} and set DISCORD_TOKEN to it"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        name = f"BINGOHALL_{first['loc'][0]}".upper()
        raise click.ClickException(f"{name} is wrong. {first['msg']}.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read .env: {error.strerror}.") from None
