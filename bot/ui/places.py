"""Whether the bot can post in a place, as far as its permissions show."""

import discord

from bot.rules.errors import RuleError
from bot.rules.message import Message, joined, message, term
from bot.ui.presence import Presence
from bot.ui.syncing import invite_link

LOCKED = message("The thread is locked. Unlock it, or give me **Manage Threads**.")


def cannot_run(why: Message) -> Message:
    return joined((message("I cannot run a game here."), why), " ")


def check_can_post(presence: Presence, interaction: discord.Interaction) -> None:
    """Refuse a channel where the bot cannot post. Commands work there, but timed calls fail."""
    if presence.lacks_bot(interaction.guild_id or 0):
        raise RuleError(
            "This server has added my commands but not me, so I cannot post here. Someone with "
            "Manage Server can [invite me]({link}). Solo games work as they are.",
            link=invite_link(interaction.application_id),
        )
    channel, allowed = interaction.channel, interaction.app_permissions
    needed = {
        "view_channel": term("permission", "View Channel"),
        "attach_files": term("permission", "Attach Files"),
    }
    if isinstance(channel, discord.Thread):
        if channel.locked and not allowed.manage_threads:
            raise RuleError(cannot_run(LOCKED))
        needed["send_messages_in_threads"] = term("permission", "Send Messages in Threads")
    else:
        needed["send_messages"] = term("permission", "Send Messages")
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = term("permission", "Connect")
    if missing := [name for flag, name in needed.items() if not getattr(allowed, flag)]:
        raise RuleError(
            "I cannot run a game here without **{permissions}**. Ask an admin to "
            "give me that in this channel, or try another one.",
            permissions=joined(missing, "**, **"),
        )
