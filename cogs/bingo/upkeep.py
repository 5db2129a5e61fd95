"""Keeps what is already on screen true. It hears of every change, so no command has to tell it."""

import logging
from contextlib import suppress
from functools import partial

from bot.client import BingoBot
from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services.bingo import outbox, seating
from bot.services.bingo.changes import Change
from bot.services.bingo.outbox import CaughtUp
from bot.ui.cog import BaseCog
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, Screen, is_final
from cogs.bingo.live.cards import LiveCards
from cogs.bingo.screens.lobby import lobby_controls, lobby_text
from data import posts

log = logging.getLogger(__name__)

_SHOWN_IN_LOBBY = (ev.Seated, ev.Left, ev.CameBack, ev.Adjusted, ev.StageWon, ev.Finished)


class Upkeep(BaseCog):
    def __init__(self, bot: BingoBot, live: LiveCards) -> None:
        super().__init__(bot)
        self._bot = bot
        self._live = live
        bot.db.listeners.add(Change, self._changed)
        bot.db.listeners.add(CaughtUp, self._caught_up)

    def _changed(self, change: Change) -> None:
        round_ = change.round
        if change.first(ev.Opened):
            log.info(
                "Round %s opened in channel %s of server %s",
                round_.id,
                round_.channel_id,
                round_.guild_id,
            )
        if finished := change.first(ev.Finished):
            log.info(
                "Round %s closed: %s, after %d calls",
                round_.id,
                finished.reason,
                len(round_.called),
            )
        if any(map(change.first, _SHOWN_IN_LOBBY)) and not change.first(ev.Opened):
            self.tasks.merged(("lobby", round_.id), partial(self._edit_lobby, round_.id))
        # With news to post, the cards wait: none may show a call before the channel does.
        if change.first(ev.Adjusted) and not change.first(ev.News):
            self._live.refresh(round_)

    def _caught_up(self, notice: CaughtUp) -> None:
        round_ = notice.round
        self.tasks.merged(("tidy", round_.id), partial(self._tidy, round_))
        self._live.refresh(round_)

    async def _edit_lobby(self, round_id: int) -> None:
        lobby = await self.db.read(seating.lobby, round_id)
        if lobby is None or lobby.message_id is None:
            return
        channel = self._bot.get_partial_messageable(lobby.round.channel_id)
        # Sent without `attachments`, an edit keeps the picture.
        parts = Screen(lobby_text(lobby), lobby_controls(lobby.round)).to_send()
        with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
            await channel.get_partial_message(lobby.message_id).edit(**parts)

    async def _tidy(self, round_: Round) -> None:
        channel, gone = self._bot.get_partial_messageable(round_.channel_id), []
        for number, message_id in (await self.db.read(outbox.stale_posts, round_)).items():
            try:
                with lane(Lane.TIDY):
                    await channel.get_partial_message(message_id).delete()
            except DISCORD_ERRORS as error:
                if not is_final(error):
                    break  # the next call tries again
            gone.append(number)
        if gone:
            await self.db.write(posts.remove, round_.id, gone)
