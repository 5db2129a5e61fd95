"""Who can view a channel, and what a member may do there. None of it needs a member cache."""

from typing import TypeAlias

import discord

from bot.rules.message import Message, message

Channel: TypeAlias = discord.abc.GuildChannel | discord.Thread

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007


async def find_channel(guild: discord.Guild, channel_id: int) -> Channel:
    """Return the channel, or raise Discord's error. Archived threads are not in the cache."""
    return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)


async def can_view(member: discord.Member, channel: Channel) -> bool:
    """Return whether the member can view it. A private thread takes a request, which may fail."""
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(member).view_channel
    if channel.parent is None:
        return False
    rights = channel.permissions_for(member)
    if not rights.view_channel or not channel.is_private() or rights.manage_threads:
        return rights.view_channel
    try:
        await channel.fetch_member(member.id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return False
    return True


def everyone_can_view(channel: Channel | None) -> bool:
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and everyone_can_view(channel.parent)
    return (
        channel is not None
        and channel.permissions_for(channel.guild.default_role).view_channel
        and all(each.view_channel is not False for each in channel.overwrites.values())
    )


def may_ping(rights: discord.Permissions, role: discord.Role) -> bool:
    return role.mentionable or rights.mention_everyone or rights.manage_guild


def why_no_event(host: discord.Member, channel: Channel) -> Message | None:
    """Return why a night may not be a server event, which every member would see."""
    if not everyone_can_view(channel):
        return message("There will be no server event, since not everyone can view this channel.")
    if not host.guild_permissions.create_events:
        return message("There will be no server event, since you do not have **Create Events**.")
    if not host.guild.me.guild_permissions.create_events:
        return message("There will be no server event, since I do not have **Create Events**.")
    return None
