"""Direct messages."""

import aiohttp
import discord

from bot.services.background import Clock
from bot.ui.screen import Screen, is_final

# Error codes that look final but are temporary: opening DMs too fast, and sending switched off.
_TEMPORARY_CODES = (40003, 40004)
_REST_SECONDS = 30


class RestingError(aiohttp.ClientError):
    """Discord has asked for a break from new DMs."""


def closed(error: BaseException) -> bool:
    """Return whether this error means that trying the DM again will never help."""
    return is_final(error) and getattr(error, "code", None) not in _TEMPORARY_CODES


class DirectMessages:
    def __init__(self, bot: discord.Client, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._resting_until = 0.0

    async def send(
        self, user_id: int, screen: Screen, nonce: str, channel_id: int | None = None
    ) -> discord.Message:
        """Send a DM. Give its `channel_id` if known, since Discord limits opening DM channels."""
        if channel_id is None and self._clock.now() < self._resting_until:
            raise RestingError
        try:
            channel_id = channel_id or (await self._bot.create_dm(discord.Object(user_id))).id
            channel = self._bot.get_partial_messageable(channel_id)
            return await channel.send(**screen.to_send(), nonce=nonce)
        except discord.HTTPException as error:
            if error.code in _TEMPORARY_CODES:
                self._resting_until = self._clock.now() + _REST_SECONDS
            raise
