"""Direct messages."""

import aiohttp
import discord

from bot.services.background import Clock
from bot.ui.screen import Screen, is_final

# Opening DMs too fast, and sending switched off for now. Both come as refusals, but pass.
_FOR_NOW = (40003, 40004)
_REST_SECONDS = 30


class RestingError(aiohttp.ClientError):
    """Discord has asked for a break from new DMs."""


def closed(error: BaseException) -> bool:
    """Whether this person cannot be reached by DM, however often it is tried."""
    return is_final(error) and getattr(error, "code", None) not in _FOR_NOW


class DirectMessages:
    def __init__(self, bot: discord.Client, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._resting_until = 0.0

    async def send(
        self, user_id: int, screen: Screen, nonce: str, channel_id: int | None = None
    ) -> discord.Message:
        """`channel_id` is their DM channel, if known. Opening one is what Discord limits."""
        if channel_id is None and self._clock.now() < self._resting_until:
            raise RestingError
        try:
            channel_id = channel_id or (await self._bot.create_dm(discord.Object(user_id))).id
            channel = self._bot.get_partial_messageable(channel_id)
            return await channel.send(**screen.to_send(), nonce=nonce)
        except discord.HTTPException as error:
            if error.code in _FOR_NOW:
                self._resting_until = self._clock.now() + _REST_SECONDS
            raise
