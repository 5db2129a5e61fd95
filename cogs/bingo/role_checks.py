"""Who holds a night's role, and whether its winner role may be given."""

from collections.abc import Sequence

import discord

from bot.rules.errors import RuleError
from bot.rules.message import Message, mark, message
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS
from bot.ui.syncing import PERMISSIONS
from bot.ui.text import plain

_QUERY_SIZE = 100
_MODERATION = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
DELETED = message("The winner role has been deleted.")


class NoAnswerError(RuleError):
    def __init__(self) -> None:
        super().__init__(mark("Discord did not tell me who has the role. Try again in a moment."))


async def holders(guild: discord.Guild | None, role_id: int, user_ids: Sequence[int]) -> set[int]:
    """Return those of these people who have the role now."""
    if guild is None:
        raise NoAnswerError
    members: list[discord.Member] = []
    try:
        if len(user_ids) == 1:  # the gateway's allowance is too small for every press of Join
            with lane(Lane.MESSAGE):
                members = [await guild.fetch_member(user_ids[0])]
        else:
            for start in range(0, len(user_ids), _QUERY_SIZE):
                some = list(user_ids[start : start + _QUERY_SIZE])
                members += await guild.query_members(user_ids=some, limit=_QUERY_SIZE, cache=False)
    except discord.NotFound:
        return set()
    except (*DISCORD_ERRORS, TimeoutError) as error:
        raise NoAnswerError from error
    return {member.id for member in members if member.get_role(role_id)}


def _outranks(member: discord.Member, role: discord.Role) -> bool:
    return member.id == role.guild.owner_id or member.top_role > role


def why_unfit(role: discord.Role) -> Message | None:
    """Return why nobody may win this role, whoever asks."""
    if role.managed:
        return message(
            "**{role}** belongs to an app or to Discord, so nobody can give it. Pick another role.",
            role=plain(role.name),
        )
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    if any((allowed & _MODERATION).value for allowed in (role.permissions, *in_channels)):
        return message(
            "**{role}** carries a moderator's permissions, on the server or in a channel. "
            "Winners need a role without any.",
            role=plain(role.name),
        )
    return None


def why_host_cannot_give(host: discord.Member, role_id: int) -> Message | None:
    role = host.guild.get_role(role_id)
    if role is None:
        return DELETED
    if not (host.guild_permissions.manage_roles and _outranks(host, role)):
        return message(
            "You could not give **{role}** by hand. That takes **Manage Roles**, and a role "
            "above it.",
            role=plain(role.name),
        )
    return why_unfit(role)


def why_bot_cannot_give(role: discord.Role) -> Message | None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        needed = PERMISSIONS | discord.Permissions(manage_roles=True)
        return message(
            "I cannot give or take **{role}** without **Manage Roles**. An admin can "
            "[grant me that]({link}).",
            role=plain(role.name),
            link=discord.utils.oauth_url(me.id, permissions=needed, guild=role.guild),
        )
    if not _outranks(me, role):
        return message(
            "I cannot give or take **{role}** until an admin drags my role above it, in "
            "Server Settings, under Roles.",
            role=plain(role.name),
        )
    return None


def check_winner_role(interaction: discord.Interaction, role_id: int | None) -> Message | None:
    """Refuse a role that the asker may not give. Return what the bot lacks to give it."""
    host = interaction.user
    if not role_id or not isinstance(host, discord.Member):
        return None
    if why := why_host_cannot_give(host, role_id):
        raise RuleError(
            "{why} `/hall plan winner_role: @everyone` plays without a winner role.", why=why
        )
    role = host.guild.get_role(role_id)
    return why_bot_cannot_give(role) if role else None
