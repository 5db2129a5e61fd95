"""`/table`, and keeping each table's time and its message."""

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.rules.message import mark
from bot.services.casino.shared import running
from bot.services.casino.shared.seating import TablePost
from bot.services.outbox import Kinds
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog, action, answered
from bot.ui.courier import UNKNOWN_MESSAGE, Draft, Publisher
from bot.ui.drawing import off_loop
from bot.ui.pacing import Lane
from bot.ui.places import try_the_place
from bot.ui.screen import update
from cogs.table.screens import closed_screen, table_screen
from data import shared
from data.database import Connection
from data.outbox import Post
from data.timers import TimerKind


class Croupier(BaseCog, Publisher[TablePost]):
    kinds = Kinds[TablePost](TablePost)
    table = app_commands.Group(
        name="table",
        description=mark("A table that the whole channel plays at"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        bot.courier.add(self)
        bot.scheduler.jobs[TimerKind.TABLE] = Job(self._run, self._recover)

    @table.command(description=mark("Open one wheel for everyone in this channel"))
    @answered
    async def roulette(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, "roulette")

    @table.command(description=mark("Open one craps table for everyone in this channel"))
    @answered
    async def craps(self, interaction: discord.Interaction) -> None:
        await self._open(interaction, "craps")

    async def _open(self, interaction: discord.Interaction, game: str) -> None:
        """Open a table, or move the one that is open to the foot of the channel."""
        async with self.opening(interaction):
            await try_the_place(self._bot, interaction, self.tasks)
            table_id = await self.act(interaction, running.open_table, game)
        await self._bot.courier.answer_with(interaction, table_id, TablePost.kind, new=True)

    @action("table-close")
    async def close(self, interaction: discord.Interaction, table_id: int) -> None:
        closed = await self.act(interaction, running.close_for, table_id)
        async with self.audience(interaction):
            await update(interaction, await off_loop(closed_screen, closed))

    async def _recover(self, table_id: int) -> None:
        await self.db.write(running.recover, table_id, self.clock.now())

    async def _run(self, table_id: int) -> None:
        await self.db.write(running.advance, table_id, self.clock.now())

    async def draft(self, post: Post, content: TablePost) -> Draft | None:
        if view := await self.db.read(running.view, post.subject):
            return Draft(await off_loop(table_screen, view), lane=Lane.MESSAGE)
        # `content` may have been read just before the table closed.
        closed = await self.db.read(running.closed_post, post.id) or content
        if not (post.message_id or closed.closing):
            return None
        return Draft(await off_loop(closed_screen, closed), keep=False)

    def lock(self, db: Connection, subject: int) -> None:
        shared.find(db, id=subject, lock=True)

    def refused(
        self, db: Connection, post: Post, content: TablePost, code: int, now: float
    ) -> None:
        if code == UNKNOWN_MESSAGE:
            running.post_again(db, post, now)
        else:
            running.lose_channel(db, post, now)
