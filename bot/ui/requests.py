"""Describe an interaction for the services, which do not know Discord."""

from functools import partial

import discord

from bot.language import code_for
from bot.services.request import DM, Access, Request
from bot.ui.text import name_of

# The name that Discord gives a channel that the bot cannot view. Its overwrites are withheld.
_HIDDEN = "___hidden___"


def language_of(interaction: discord.Interaction) -> str:
    return code_for(interaction.locale.value)


def _access(member: discord.Member, channel_id: int) -> Access:
    channel = member.guild.get_channel_or_thread(channel_id)
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if channel is None or parent is None or parent.name == _HIDDEN:
        return Access(None, member.guild_permissions.manage_messages)
    rights = channel.permissions_for(member)
    if not rights.view_channel:
        return Access(False, False)
    # Who is in a private thread is not known without a privileged intent.
    unsure = isinstance(channel, discord.Thread) and channel.is_private()
    return Access(None if unsure and not rights.manage_threads else True, rights.manage_messages)


def request_of(interaction: discord.Interaction) -> Request:
    user = interaction.user
    member = user if isinstance(user, discord.Member) else None
    return Request(
        id=interaction.id,
        guild_id=interaction.guild_id or DM,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        name=name_of(user),
        now=discord.utils.utcnow().timestamp(),
        parent_id=getattr(interaction.channel, "parent_id", None),
        moderator=interaction.permissions.manage_messages,
        role_ids=frozenset(role.id for role in member.roles if role) if member else frozenset(),
        language=language_of(interaction),
        answers=interaction.extras.get("answers", {}),
        access_elsewhere=partial(_access, member) if member else None,
        asked_at=interaction.extras.get("asked_at"),
    )
