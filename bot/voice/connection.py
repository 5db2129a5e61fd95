"""Extend discord.py's voice client to say when and why it has stopped."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import discord

log = logging.getLogger(__name__)

_JOIN_TIMEOUT = 10
_MAX_KEY_WAITS = 15  # tenths of a second


class Connection(discord.VoiceClient):
    kicked = closed = False  # it may be unconnected for a moment without being closed
    speaking = False  # unlike `is_playing`, until the silence that ends a clip has been sent
    on_close: Callable[[], None] | None = None
    _leaving: asyncio.Task[None] | None = None

    @classmethod
    async def to(cls, channel: discord.VoiceChannel) -> "Connection":
        # Left to reconnect, discord.py would try for ever, and tell nobody.
        joined = await channel.connect(
            cls=cls, timeout=_JOIN_TIMEOUT, reconnect=False, self_deaf=True
        )
        state = joined._connection
        if state._runner:
            state._runner.add_done_callback(joined.after_polling)
        # What is sent before the end-to-end keys are ready is lost. An empty channel has none.
        try:
            for _ in range(_MAX_KEY_WAITS):
                if state.dave_protocol_version and not state.can_encrypt:
                    await asyncio.sleep(0.1)
        except asyncio.CancelledError:
            await joined.disconnect(force=True)
            raise
        return joined

    def after_polling(self, poller: asyncio.Task[None]) -> None:
        if not poller.cancelled():
            self._leave_on(poller.exception())

    def _leave_on(self, error: BaseException | None) -> None:
        """Hang up after an error, where discord.py would stay in the channel, unheard."""
        if error and not (self.closed or self._leaving):
            log.warning("The voice failed in channel %s: %r", self.channel.id, error)
            self._leaving = asyncio.create_task(self.disconnect(force=True))

    def say(self, clip: discord.AudioSource, then: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def done(error: Exception | None) -> None:
            self.speaking = False
            self._leave_on(error)
            then()

        self.play(clip, after=lambda error: loop.call_soon_threadsafe(done, error))
        self.speaking = True

    async def on_voice_state_update(self, data: Any) -> None:
        # When it leaves of its own accord, it has stopped counting as connected by now.
        self.kicked |= data["channel_id"] is None and self.is_connected()
        await super().on_voice_state_update(data)

    def cleanup(self) -> None:
        super().cleanup()
        self.closed = True
        if self.on_close:
            self.on_close()
