"""Whether the bot can run a game in a place, and what to tell a host when it cannot."""

import asyncio
from contextlib import suppress

import discord

from bot.client import BingoBot
from bot.language import _, speaking
from bot.rules.bingo.events import Ending
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.services import server_settings
from bot.services.background import Background
from bot.ui.places import LOCKED, cannot_run, check_can_post
from bot.ui.screen import DISCORD_ERRORS, is_final

_TIMEOUT = 1.0
_BY_CODE = {
    10003: Ending.DELETED,
    50001: Ending.NO_ACCESS,
    50013: Ending.NO_PERMISSION,
    50083: Ending.LOCKED,
    160005: Ending.LOCKED,
}
TROUBLE = {
    Ending.DELETED: message("The channel has been deleted. Use `/hall open` in another."),
    Ending.NO_ACCESS: message(
        "I have no access there. If it is a private thread: Mention me in it, which adds me. "
        "Otherwise ask an admin to give me **View Channel** and, in a voice channel, **Connect**."
    ),
    Ending.NO_PERMISSION: message(
        "I am not allowed to post there. Ask an admin to give me **Send Messages** or, in a "
        "thread, **Send Messages in Threads**."
    ),
    Ending.LOCKED: LOCKED,
    Ending.REFUSED: message(
        "Discord refused my posts. Check my permissions there, and AutoMod's rules."
    ),
    Ending.UNREACHABLE: message("Discord took none of my posts for half an hour. Try again later."),
    Ending.REMOVED: message("I was removed from the server. An admin can invite me again."),
}


def ending_for(code: int) -> Ending:
    """Return why a post was refused for good, from Discord's error code."""
    return _BY_CODE.get(code, Ending.REFUSED)


async def try_the_place(bot: BingoBot, interaction: discord.Interaction, tasks: Background) -> None:
    """Try the channel before a game opens. Only a post shows if a private thread lets us in."""
    check_can_post(bot.presence, interaction)
    if not (isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()):
        return
    channel, refusals = bot.get_partial_messageable(interaction.channel.id), []
    with speaking((await bot.db.read(server_settings.load, interaction.channel.guild.id)).language):
        text = _("Opening a game…")

    async def post() -> None:
        try:
            probe = await channel.send(text, silent=True)
        except DISCORD_ERRORS as error:
            refusals.extend([getattr(error, "code", 0)] if is_final(error) else [])
            return
        with suppress(*DISCORD_ERRORS):
            await probe.delete()

    await asyncio.wait([tasks.start(post())], timeout=_TIMEOUT)
    if refusals:
        raise RuleError(cannot_run(TROUBLE[ending_for(refusals[0])]))
