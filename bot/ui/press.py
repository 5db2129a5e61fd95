"""A press on a button, reduced to what a daub needs."""

import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

import discord

from bot.ui.screen import Screen, first_response, may_embed, update


class TooLateError(Exception):
    """Discord's deadline for an answer has passed."""


class Press:
    """A press that is answered through discord.py. `DirectPress` is the quicker kind."""

    answered_by = "discord.py"  # for a bug report

    def __init__(self, interaction: discord.Interaction) -> None:
        assert interaction.message is not None
        data: Any = interaction.data
        self.arrived = time.monotonic()
        self._interaction = interaction
        self.user_id, self.message_id = interaction.user.id, interaction.message.id
        self.dm_channel_id = None if interaction.guild_id else interaction.channel_id
        self.may_embed = may_embed(interaction)
        self.was_green = any(
            getattr(child, "style", None) is discord.ButtonStyle.success
            for row in interaction.message.components
            for child in getattr(row, "children", ())
            if child.custom_id == data["custom_id"]
        )

    @property
    def interaction(self) -> discord.Interaction:
        return self._interaction

    @property
    def age(self) -> float:
        return time.monotonic() - self.arrived

    async def answer(self, screen: Screen) -> None:
        """Replace the message. A screen with no uploads leaves its picture as it is.

        The picture that the press saw may have been replaced since. Discord may ignore its name,
        or refuse it, and then none is named. Either can leave the message with no picture.
        """
        interaction = self.interaction
        if screen.uploads or interaction.message is None:
            await update(interaction, screen)
            return
        edit, seen = interaction.response.edit_message, interaction.message.attachments
        try:
            await first_response(lambda: edit(**screen.to_send(), attachments=seen))
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            await first_response(lambda: edit(**screen.to_send()))

    def editor(self) -> Callable[..., Awaitable[object]]:
        """Return a function that edits the message for as long as the token lasts."""
        self.interaction.message = None  # its buttons need not stay in memory with the token
        return self.interaction.edit_original_response
