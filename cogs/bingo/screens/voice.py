"""What a host is told about the voice."""

from typing import Any

import discord

from bot import voice
from bot.language import _
from bot.rules.bingo.round import Round
from bot.rules.message import Message, joined, message
from bot.ui.screen import Screen, button
from data.voice import Trouble

_CAUSES = {
    Trouble.NOT_INSTALLED: message(
        "This bot was installed without its voice. Whoever runs it can add that with "
        '`pip install ".[voice]"`, and restart it.'
    ),
    Trouble.NO_CHANNEL: message(
        "That channel is gone. `/hall edit voice:` picks another next time."
    ),
    Trouble.NO_PERMISSION: message(
        "Ask an admin to give me **View Channel**, **Connect** and **Speak** there, and I will "
        "join."
    ),
    Trouble.FULL: message("The channel is full. I will join when there is room."),
    Trouble.BUSY: message(
        "I am speaking in another game on this server, and Discord allows me one at a time. "
        "I will join when that ends."
    ),
    Trouble.KICKED: message(
        "I was disconnected from the channel, so I stay out until the next round."
    ),
    Trouble.LOST: message("The voice connection failed. I will keep trying."),
}


def trouble_message(channel_id: int, trouble: Trouble) -> Message:
    silent = message(
        "I cannot speak in {channel}, so the calls go on as text.", channel=f"<#{channel_id}>"
    )
    return joined((silent, _CAUSES[trouble]), " ")


def why_not(interaction: discord.Interaction, channel: discord.VoiceChannel) -> Message | None:
    """Return why this host cannot have calls spoken there. Other checks wait for the start."""
    if not voice.installed():
        return trouble_message(channel.id, Trouble.NOT_INSTALLED)
    # The cached copy of a channel that is hidden from the bot seems to be closed to everyone.
    data: Any = interaction.data
    allowed = discord.Permissions(int(data["resolved"]["channels"][str(channel.id)]["permissions"]))
    if allowed.connect and allowed.speak:
        return None
    return message("Calls will be silent: you cannot speak in that channel yourself. Pick another.")


def voice_screen(round_: Round) -> Screen:
    """Show the voice channel, with a button to remove it, since `none` cannot be typed."""
    text = _("Calls will be spoken in {channel}, in English.", channel=f"<#{round_.options.voice}>")
    return Screen(text, [button(_("Turn the voice off"), "voice-off", round_.id)])
