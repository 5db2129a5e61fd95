"""Shows a crowd's reports in the channel, and answers their buttons."""

import discord

from bot.client import BingoBot
from bot.language import _
from bot.services.bingo import report_posts, reporting
from bot.services.bingo.report_posts import Reported
from bot.services.outbox import Kinds
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog, action
from bot.ui.courier import Draft, Publisher
from bot.ui.screen import reply
from cogs.bingo.screens.card import label
from cogs.bingo.screens.reports import report_screen, seen_text
from data import rounds
from data.database import Connection
from data.outbox import Post
from data.timers import TimerKind


class Reports(BaseCog, Publisher[Reported]):
    kinds = Kinds[Reported](Reported)

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        bot.scheduler.jobs[TimerKind.REPORTS] = Job(self._run)
        bot.courier.add(self)

    async def _run(self, round_id: int) -> None:
        await self.db.write(reporting.advance, round_id, self.clock.now())

    async def draft(self, post: Post, content: Reported) -> Draft | None:
        now = self.clock.now()
        shown = await self.db.read(report_posts.shown, post.subject, content.number, now)
        if shown is None:
            return None
        plainer = _("A player reported a phrase that Discord would not let me repeat.")
        return Draft(report_screen(shown), plainer=plainer)

    def lock(self, db: Connection, subject: int) -> None:
        rounds.lock(db, subject)

    @action("saw-it")
    async def saw_it(
        self, interaction: discord.Interaction, round_id: int, number: int, ball: int
    ) -> None:
        seen = await self.act(interaction, reporting.back, round_id, number, ball)
        await reply(interaction, seen_text(seen))

    @action("dismiss-report")
    async def dismiss(self, interaction: discord.Interaction, round_id: int, number: int) -> None:
        seen = await self.act(interaction, reporting.dismiss, round_id, number)
        await reply(interaction, _("Dismissed **{call}**.", call=label(seen.round, seen.ball)))
