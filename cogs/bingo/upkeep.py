"""Keeps what is already on screen true. It hears of every change, so no command has to tell it."""

import logging
from contextlib import suppress
from functools import partial

from bot.client import BingoBot
from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services.bingo import outbox, seating
from bot.services.bingo.changes import Change, Withdrawn
from bot.services.bingo.outbox import CaughtUp
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog
from bot.ui.drawing import off_loop
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, Screen, is_final
from cogs.bingo.live.cards import LiveCards
from cogs.bingo.screens.controls import reject_button
from cogs.bingo.screens.lobby import lobby_controls, lobby_screen, lobby_text
from data import posts, rounds, timers
from data.timers import TimerKind

log = logging.getLogger(__name__)

_SHOWN_IN_LOBBY = (
    ev.Told,
    ev.PaidUp,
    ev.Seated,
    ev.Left,
    ev.CameBack,
    ev.Adjusted,
    ev.StageWon,
    ev.Finished,
)


class Upkeep(BaseCog):
    def __init__(self, bot: BingoBot, live: LiveCards) -> None:
        super().__init__(bot)
        self._bot = bot
        self._live = live
        bot.db.listeners.add(Change, self._changed)
        bot.db.listeners.add(CaughtUp, self._caught_up)
        bot.db.listeners.add(Withdrawn, self._withdrawn)
        bot.scheduler.jobs[TimerKind.TIDY] = Job(self._finish_tidying)
        self._repaint: set[int] = set()  # lobbies whose picture is out of date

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
        if change.first(ev.Edited):
            self._repaint.add(round_.id)
        if any(map(change.first, _SHOWN_IN_LOBBY)) and not change.first(ev.Opened):
            self.tasks.merged(("lobby", round_.id), partial(self._edit_lobby, round_.id))
        # With news to post, the cards wait: none may show a call before the channel does.
        must_wait = any(false.wait_until for false in change.every(ev.FalseClaim))
        shows = must_wait or change.first(ev.Adjusted) or change.first(ev.Claimed)
        if shows and not change.first(ev.News):
            self._live.refresh(round_)

    def _caught_up(self, notice: CaughtUp) -> None:
        round_ = notice.round
        self.tasks.merged(("tidy", round_.id), partial(self._tidy, round_.id))
        self._live.refresh(round_)

    async def _edit_lobby(self, round_id: int) -> None:
        lobby = await self.db.read(seating.lobby, round_id)
        if lobby is None or lobby.message_id is None:
            return
        channel = self._bot.get_partial_messageable(lobby.round.channel_id)
        async with self.publicly(lobby.round.guild_id):
            # Sent without `attachments`, an edit keeps the picture.
            parts = Screen(lobby_text(lobby), lobby_controls(lobby.round)).to_send()
            if round_id in self._repaint:
                self._repaint.discard(round_id)
                parts = (await off_loop(lobby_screen, lobby)).to_edit()
        with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
            await channel.get_partial_message(lobby.message_id).edit(**parts)

    def _withdrawn(self, notice: Withdrawn) -> None:
        async def delete() -> None:
            for dm in notice.cards:
                channel = self._bot.get_partial_messageable(dm.channel_id or 0)
                with lane(Lane.REFRESH), suppress(*DISCORD_ERRORS):
                    await channel.get_partial_message(dm.message_id or 0).delete()

        self.tasks.start(delete())

    async def _finish_tidying(self, round_id: int) -> None:
        """After a restart, or a failure. This is the last try."""
        await self._edit_lobby(round_id)
        await self._tidy(round_id)
        await self.db.write(timers.clear, TimerKind.TIDY, round_id)

    async def _tidy(self, round_id: int) -> None:
        round_ = await self.db.read(rounds.get, round_id)
        if round_ is None or (round_.ending and round_.ending.lost_channel):
            return
        channel, gone = self._bot.get_partial_messageable(round_.channel_id), []
        stale = await self.db.read(outbox.stale_posts, round_)
        for number, message_id in stale.items():
            try:
                with lane(Lane.TIDY):
                    await channel.get_partial_message(message_id).delete()
            except DISCORD_ERRORS as error:
                if not is_final(error):
                    break  # the next call tries again
            gone.append(number)
        if gone:
            await self.db.write(posts.remove, round_id, gone)
        if round_.over and len(gone) == len(stale):
            async with self.publicly(round_.guild_id):
                await self._strip_buttons(round_)
            await self.db.write(timers.clear, TimerKind.TIDY, round_id)

    async def _strip_buttons(self, round_: Round) -> None:
        channel = self._bot.get_partial_messageable(round_.channel_id)
        for post, message_id in await self.db.read(outbox.with_buttons, round_):
            shown = (
                post.news
                if isinstance(post.news, ev.CardShown) and round_.options.on_honour
                else None
            )
            kept = [
                reject_button(round_, user_id, shown.stage) for user_id in post.addressees if shown
            ]
            with lane(Lane.TIDY), suppress(*DISCORD_ERRORS):
                await channel.get_partial_message(message_id).edit(
                    view=Screen("", kept).to_send()["view"]
                )
