"""Shows what a round has to tell one person: a player about their seat, or its host of trouble."""

from contextlib import suppress
from typing import assert_never

import discord
from cachetools import TTLCache

from bot.client import BingoBot
from bot.language import say
from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services.bingo import posting, seating
from bot.services.bingo.posting import OFFERS, ChannelLost, Private, VoiceLost
from bot.services.outbox import Kinds
from bot.ui.cog import BaseCog
from bot.ui.courier import Draft, Publisher
from bot.ui.screen import DISCORD_ERRORS, Screen, reply
from cogs.bingo.screens.letters import channel_lost_text, letter_screen
from cogs.bingo.screens.voice import trouble_message
from data import rounds
from data.database import Connection
from data.outbox import Post

_TOKEN_SECONDS = 15 * 60


class Letters(BaseCog, Publisher[Private]):
    kinds = Kinds[Private](Private)

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._latest: TTLCache[tuple[int, int | None], discord.Interaction] = TTLCache(
            500, _TOKEN_SECONDS, self.clock.now
        )
        bot.courier.add(self)

    def heard_from(self, interaction: discord.Interaction, round_: Round) -> None:
        """Keep a host's latest command, as a way to reach them if their DMs are closed."""
        if round_.over:
            self._latest.pop((round_.id, round_.host_id), None)
        elif interaction.user.id == round_.host_id:
            self._latest[round_.id, round_.host_id] = interaction

    async def draft(self, post: Post, content: Private) -> Draft | None:
        round_ = await self.db.read(rounds.get, post.subject)
        if round_ is None:
            return None
        match content:
            case ev.Told(user_id, letter):
                if round_.over and not post.message_id and letter is not ev.Letter.KICKED:
                    return None
                seat = await self.db.read(seating.seat_of, round_, user_id)
                keep = letter in OFFERS and not round_.over
                return Draft(letter_screen(round_, letter, seat), keep=keep)
            case ChannelLost():
                return Draft(Screen(channel_lost_text(round_)), keep=False)
            case VoiceLost(trouble):
                text = say(trouble_message(round_.options.voice, trouble))
                return None if round_.over else Draft(Screen(text), keep=False)
            case _:
                assert_never(content)

    async def tell_another_way(self, post: Post, draft: Draft) -> bool:
        interaction = self._latest.get((post.subject, post.user_id))
        if interaction and post.kind != ev.Told.kind:
            with suppress(*DISCORD_ERRORS):
                await reply(interaction, draft.screen)
                return True
        return False

    def lock(self, db: Connection, subject: int) -> None:
        rounds.lock(db, subject)

    def refused(self, db: Connection, post: Post, content: Private, code: int, now: float) -> None:
        if isinstance(content, ev.Told) and not post.message_id:
            posting.tell_in_channel(db, post.subject, content, now)
