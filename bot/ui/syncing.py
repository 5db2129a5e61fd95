"""Telling Discord about the commands, only when it has something else."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord.ext import commands

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_PLAIN_FIELDS = ("name", "description", "type", "value", "required", "autocomplete")
_LIMITS = ("min_value", "max_value", "min_length", "max_length", "default_member_permissions")
_SETS = ("contexts", "integration_types", "channel_types")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def _essence(command: Mapping[str, Any]) -> dict[str, Any]:
    """What we define of a command. Discord adds fields of its own and leaves out defaults."""
    return {
        **{key: command.get(key) or None for key in _PLAIN_FIELDS},
        **{key: str(command.get(key)) for key in _LIMITS},
        **{key: sorted(command.get(key) or ()) for key in _SETS},
        **{
            key: [_essence(part) for part in command.get(key) or ()]
            for key in ("options", "choices")
        },
    }


def _by_name(definitions: Sequence[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    return {command["name"]: _essence(command) for command in definitions}


async def in_sync(bot: commands.AutoShardedBot, application_id: int) -> bool:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    return _by_name(ours) == _by_name(await bot.http.get_global_commands(application_id))
