"""Settings, from arguments, the environment and `.env`, in that order of priority."""

import codecs
import io
import os
from pathlib import Path
from typing import Any, Literal

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

_PREFIX = "BINGOHALL_"
_TOKEN = "DISCORD_TOKEN"
_QUOTES = "\"'`“”‘’"


def env_file() -> Path | None:
    """The working folder's `.env`, under that name or the one Notepad gives it."""
    return next((p for p in (Path(".env"), Path(".env.txt")) if p.is_file()), None)


def _read_env_file(path: Path) -> dict[str, str | None]:
    raw = path.read_bytes()
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in raw[:4]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    # dotenv reads \n and \t between double quotes as escapes, which would break Windows paths.
    lines = (line.replace("\\", "/") if "sqlite" in line else line for line in text.splitlines())
    return dotenv_values(stream=io.StringIO("\n".join(lines)), interpolate=False)


def _values() -> dict[str, str]:
    path = env_file()
    pairs = [*(_read_env_file(path).items() if path else ()), *os.environ.items()]
    cleaned = ((key.upper(), (value or "").strip().strip(_QUOTES).strip()) for key, value in pairs)
    return {key: value for key, value in cleaned if value}


def _keys() -> dict[str, str]:
    return {name: _PREFIX + name.upper() for name in Settings.model_fields} | {
        "discord_token": _TOKEN
    }


def unknown_names() -> list[str]:
    """Variables that look like settings of ours, but are not."""
    return sorted({key for key in _values() if key.startswith(_PREFIX)} - set(_keys().values()))


def _default_database_url() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('bingohall', appauthor=False) / 'hall.db'}"


class _Environment(PydanticBaseSettingsSource):
    """`.env` as people save it, under the real environment. An empty value counts as unset."""

    def get_field_value(self, field: object, field_name: str) -> tuple[None, str, bool]:
        return None, field_name, False  # required by the base class; __call__ does the work

    def __call__(self) -> dict[str, Any]:
        found = _values()
        return {name: found[key] for name, key in _keys().items() if key in found}


class Settings(BaseSettings, hide_input_in_errors=True):
    """What a host can set. The token is not needed until the bot connects."""

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        words = token.get_secret_value().split() if token else []
        if words and words[0].lower() == "bot":
            del words[0]
        bare = "".join(words).strip(_QUOTES + "<>\u200b")
        return SecretStr(bare) if bare else None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, _Environment(settings_cls)
