"""Whether the bot can run a game in a place, and what to tell a host when it cannot."""

import asyncio
from contextlib import suppress

import discord

from bot.client import BingoBot
from bot.rules.bingo.events import Ending
from bot.rules.errors import RuleError
from bot.services.background import Background
from bot.ui.screen import DISCORD_ERRORS, is_final
from bot.ui.syncing import invite_link

_PATIENCE = 1.0
_BY_CODE = {
    10003: Ending.DELETED,
    50001: Ending.NO_ACCESS,
    50013: Ending.NO_PERMISSION,
    50083: Ending.LOCKED,
    160005: Ending.LOCKED,
}
TROUBLE = {
    Ending.DELETED: "The channel has been deleted. Use `/hall open` in another.",
    Ending.NO_ACCESS: (
        "I have no access there. If it is a private thread: Mention me in it, which adds me. "
        "Otherwise ask an admin to give me **View Channel** and, in a voice channel, **Connect**."
    ),
    Ending.NO_PERMISSION: (
        "I am not allowed to post there. Ask an admin to give me **Send Messages** or, in a "
        "thread, **Send Messages in Threads**."
    ),
    Ending.LOCKED: "The thread is locked. Unlock it, or give me **Manage Threads**.",
    Ending.REFUSED: "Discord refused my posts. Check my permissions there, and AutoMod's rules.",
    Ending.UNREACHABLE: "Discord took none of my posts for half an hour. Try again later.",
    Ending.REMOVED: "I was removed from the server. An admin can invite me again.",
}


def ending_for(error: BaseException) -> Ending:
    """Why a post was refused for good."""
    return _BY_CODE.get(getattr(error, "code", 0), Ending.REFUSED)


def check_can_post(bot: BingoBot, interaction: discord.Interaction) -> None:
    """Commands work even where the bot cannot post, and timed calls would not."""
    if bot.presence.lacks_bot(interaction.guild_id or 0):
        raise RuleError(
            "This server has added my commands but not me, so I cannot post calls. Someone with "
            f"Manage Server can [invite me]({invite_link(interaction.application_id)}). "
            "The table games work as they are."
        )
    channel, allowed = interaction.channel, interaction.app_permissions
    needed = {"view_channel": "View Channel", "attach_files": "Attach Files"}
    if isinstance(channel, discord.Thread):
        if channel.locked and not allowed.manage_threads:
            raise RuleError(f"I cannot run a game here. {TROUBLE[Ending.LOCKED]}")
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


async def try_the_place(bot: BingoBot, interaction: discord.Interaction, tasks: Background) -> None:
    """Before a game opens. Only a post shows whether the bot is in a private thread."""
    check_can_post(bot, interaction)
    if not (isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()):
        return
    channel, refusals = bot.get_partial_messageable(interaction.channel.id), []

    async def post() -> None:
        try:
            message = await channel.send("Opening a game…", silent=True)
        except DISCORD_ERRORS as error:
            refusals.extend([error] if is_final(error) else [])
            return
        with suppress(*DISCORD_ERRORS):
            await message.delete()

    await asyncio.wait([tasks.start(post())], timeout=_PATIENCE)
    if refusals:
        raise RuleError(f"I cannot run a game here. {TROUBLE[ending_for(refusals[0])]}")
