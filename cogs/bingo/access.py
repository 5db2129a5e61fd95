"""Whether the bot can run a game where it has been asked to."""

import discord

from bot.rules.errors import RuleError


def check_can_post(interaction: discord.Interaction) -> None:
    """Commands work even where the bot cannot post, and timed calls would not."""
    needed = {"view_channel": "View Channel", "attach_files": "Attach Files"}
    if isinstance(interaction.channel, discord.Thread):
        needed["send_messages_in_threads"] = "Send Messages in Threads"
        if interaction.channel.locked:
            needed["manage_threads"] = "Manage Threads"
    else:
        needed["send_messages"] = "Send Messages"
    missing = [
        name for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)
    ]
    if missing:
        raise RuleError(
            f"I cannot run a game here without **{'** and **'.join(missing)}**. Ask an admin to "
            "give me that in this channel, or try another one."
        )
