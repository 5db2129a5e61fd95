"""Whether the bot can post in a place, as far as its permissions show."""

import discord

from bot.rules.errors import RuleError
from bot.ui.presence import Presence
from bot.ui.syncing import invite_link

LOCKED = "The thread is locked. Unlock it, or give me **Manage Threads**."


def check_can_post(presence: Presence, interaction: discord.Interaction) -> None:
    """Commands work even where the bot cannot post, and timed calls would not."""
    if presence.lacks_bot(interaction.guild_id or 0):
        raise RuleError(
            "This server has added my commands but not me, so I cannot post here. Someone with "
            f"Manage Server can [invite me]({invite_link(interaction.application_id)}). "
            "Solo games work as they are."
        )
    channel, allowed = interaction.channel, interaction.app_permissions
    needed = {"view_channel": "View Channel", "attach_files": "Attach Files"}
    if isinstance(channel, discord.Thread):
        if channel.locked and not allowed.manage_threads:
            raise RuleError(f"I cannot run a game here. {LOCKED}")
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    else:
        needed["send_messages"] = "Send Messages"
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"
    if missing := [name for flag, name in needed.items() if not getattr(allowed, flag)]:
        raise RuleError(
            f"I cannot run a game here without **{'** and **'.join(missing)}**. Ask an admin to "
            "give me that in this channel, or try another one."
        )
