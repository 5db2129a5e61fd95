"""Settings, from arguments, the environment and `.env`, in that order of priority."""

import io
import os
import re
from pathlib import Path
from typing import Any, Literal

from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource

from bot.reading.decoding import WESTERN, decode

_PREFIX = "BINGOHALL_"
_QUOTES = "\"'`“”‘’"


def env_file() -> Path | None:
    """Return the working folder's `.env`, under that name or the one Notepad gives it."""
    return next((p for p in (Path(".env"), Path(".env.txt")) if p.is_file()), None)


def token_file() -> Path:
    """Return where `bingohall run` saves the token that it has asked for."""
    return user_data_path("bingohall", appauthor=False) / "token"


def _file_lines() -> list[Binding]:
    path = env_file()
    text = (path and decode(path.read_bytes(), WESTERN)) or ""
    # dotenv reads \n and \t between double quotes as escapes, which would break Windows paths.
    has_path = re.compile("sqlite|backup_folder", re.IGNORECASE).search
    lines = (line.replace("\\", "/") if has_path(line) else line for line in text.splitlines())
    return list(parse_stream(io.StringIO("\n".join(lines))))


def file_values() -> dict[str, str]:
    """Return the variables that `.env` gives a value, with their names in lower case."""
    values = {line.key.lower(): line.value for line in _file_lines() if line.key}
    return {name: value for name, value in values.items() if value}


def unreadable_setting() -> str | None:
    """Return the name of a setting whose line in `.env` is not in the form NAME=value."""
    for line in _file_lines():
        for name in _names():
            if (
                (line.error or line.key)
                and (line.key or "").upper() != name
                and re.match(rf"\s*(\w+\s+|\$env:)?{name}\b", line.original.string, re.IGNORECASE)
            ):
                return name
    return None


def _names() -> list[str]:
    return [(f.alias or _PREFIX + name).upper() for name, f in Settings.model_fields.items()]


class _EnvFile(EnvSettingsSource):
    """A source for `.env`. Pydantic's own has a fixed encoding, and expands `${…}` in values."""

    def _load_env_vars(self) -> dict[str, str]:
        return file_values()


def unknown_names() -> list[str]:
    """Return the variables that look like our settings, but are not."""
    given = {name.upper() for name, value in {**file_values(), **os.environ}.items() if value}
    return sorted(name for name in given.difference(_names()) if name.startswith(_PREFIX))


def _default_database_url() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('bingohall', appauthor=False) / 'hall.db'}"


class Settings(BaseSettings, env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True):
    """What a host can set. The token is not needed until the bot connects."""

    discord_token: SecretStr | None = Field(default=None, alias="discord_token")  # no prefix
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    backup_folder: Path | None = None
    disk_mb: int | None = Field(default=None, gt=0)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        words = token.get_secret_value().split() if token else []
        if words and words[0].lower() == "bot":
            del words[0]
        bare = "".join(words).strip(_QUOTES + "<>\u200b")
        return SecretStr(bare) if bare else None

    @field_validator("backup_folder")
    @classmethod
    def _from_home(cls, folder: Path | None) -> Path | None:
        return folder and Path(os.path.expanduser(folder))

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: Any) -> Any:
        if isinstance(value, str) and not (value := value.strip().strip(_QUOTES).strip()):
            raise PydanticUseDefault
        return value

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _EnvFile(settings_cls)
