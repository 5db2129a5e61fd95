"""Telling a host, privately, that their game has lost its channel or its voice."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import BingoBot
from bot.language import say, speaking
from bot.rules.bingo.round import Round
from bot.rules.message import Message, joined, message
from bot.services import languages
from bot.services.scheduler import Job
from bot.ui import direct
from bot.ui.cog import BaseCog
from bot.ui.screen import DISCORD_ERRORS, Screen, reply
from bot.ui.text import plain
from cogs.bingo.access import TROUBLE
from data import rounds, seats, timers
from data.timers import Timer, TimerKind

_TOKEN_SECONDS = 15 * 60
_RETRY_SECONDS, _GIVE_UP_AFTER = 30, 86_400


class Apologies(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._latest: TTLCache[int, discord.Interaction] = TTLCache(
            500, _TOKEN_SECONDS, self.clock.now
        )
        bot.scheduler.jobs[TimerKind.APOLOGY] = Job(self._run)

    def heard_from(self, interaction: discord.Interaction, round_: Round) -> None:
        """A host's latest command is a way to reach them when their DMs are closed."""
        if round_.over:
            self._latest.pop(round_.id, None)
        elif interaction.user.id == round_.host_id:
            self._latest[round_.id] = interaction

    async def _run(self, round_id: int) -> None:
        round_, now = await self.db.read(rounds.get, round_id), self.clock.now()
        if round_ and not await self._tell_why(round_) and now < round_.due_at + _GIVE_UP_AFTER:
            again = Timer(TimerKind.APOLOGY, round_id, round_.guild_id, now + _RETRY_SECONDS)
            await self.db.write(timers.put, again)
        else:
            await self.db.write(timers.clear, TimerKind.APOLOGY, round_id)

    async def _tell_why(self, round_: Round) -> bool:
        """False if it is worth another try."""
        if round_.ending not in TROUBLE or not round_.host_id:
            return True
        ended = message(
            "I had to end your game in {channel} on {server}.",
            channel=f"<#{round_.channel_id}>",
            server=plain(round_.guild_name),
        )
        returned = message("Whatever had not been won from the pot went back to the players.")
        parts = ended, TROUBLE[round_.ending], returned if round_.options.buyin else ""
        return await self.tell(round_, joined(parts, " "), "host")

    async def tell(self, round_: Round, news: Message, topic: str) -> bool:
        """False if it is worth another try. `topic` is a few letters, the same for every try."""
        with speaking(await self.db.read(languages.of_member, round_.guild_id, round_.host_id)):
            text = say(news)
        known = await self.db.read(seats.dm_channel, round_.host_id)  # opening one can be refused
        try:
            nonce = f"{round_.id:x}-{topic}"
            await self.services.direct.send(round_.host_id, Screen(text), nonce, known)
        except DISCORD_ERRORS as error:
            if interaction := self._latest.get(round_.id):
                with suppress(*DISCORD_ERRORS):
                    await reply(interaction, text)
                    return True
            return direct.closed(error)
        return True
