"""What a challenge's reviewers do: judge, undo, go through the queue and export."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import discord

from bot.client import BingoBot
from bot.language import _
from bot.rules.challenge.challenge import Challenge
from bot.rules.challenge.proofs import MAX_NOTE_LENGTH, Status
from bot.rules.message import mark
from bot.services.challenge import finding, judging, views
from bot.services.request import Request
from bot.ui.cog import action, answered
from bot.ui.press import Press
from bot.ui.screen import (
    Screen,
    answer,
    answers,
    ask,
    chosen,
    custom_id,
    defer,
    deferred,
    field,
    update,
)
from cogs.challenge.group import ChallengePart, challenge, request_in
from cogs.challenge.screens.proofs import proof_screen
from cogs.challenge.screens.queue import in_queue, queue_screen
from cogs.challenge.screens.workbook import workbook


def _reviewer(interaction: discord.Interaction, found: Challenge) -> Request:
    request = request_in(interaction, *filter(None, (found.options.review_id, found.channel_id)))
    judging.check_reviewer(found, request)
    return request


class ChallengeReviewing(ChallengePart):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._one_export = asyncio.Lock()

    async def _judge_of(self, interaction: discord.Interaction, proof_id: int) -> Request:
        return _reviewer(interaction, (await self.db.read(finding.proof, proof_id))[0])

    @action("challenge-approve")
    async def approve(self, interaction: discord.Interaction, proof_id: int) -> None:
        request = await self._judge_of(interaction, proof_id)
        await self.db.write(judging.judge, request, proof_id, Status.APPROVED, "")
        await self._show_verdict(interaction, proof_id)

    @action("challenge-reject")
    async def reject(self, interaction: discord.Interaction, proof_id: int) -> None:
        request = await self._judge_of(interaction, proof_id)
        await self.db.read(judging.check_may_reject, request, proof_id)
        reason = field("reason", _("Why? The player will read this"), max_length=MAX_NOTE_LENGTH)
        await ask(interaction, _("Reject a proof"), custom_id("challenge-reason", proof_id), reason)

    @action("challenge-reason")
    async def reason_given(self, interaction: discord.Interaction, proof_id: int) -> None:
        request, reason = (
            await self._judge_of(interaction, proof_id),
            answers(interaction)["reason"],
        )
        await self.db.write(judging.judge, request, proof_id, Status.REJECTED, reason)
        await self._show_verdict(interaction, proof_id)

    @action("challenge-undo")
    async def undo(self, interaction: discord.Interaction, proof_id: int, edition: int) -> None:
        request = await self._judge_of(interaction, proof_id)
        await self.db.write(judging.undo, request, proof_id, edition)
        await self._show_verdict(interaction, proof_id)

    async def _show_verdict(self, interaction: discord.Interaction, proof_id: int) -> None:
        """Redraw the message that was pressed, and leave its pictures as they are."""
        view = await self.db.read(views.proof_view, proof_id)
        if interaction.message and interaction.message.flags.ephemeral:
            await Press(interaction).answer(in_queue(view))
        else:
            async with self.publicly(interaction.guild_id):
                await Press(interaction).answer(proof_screen(view))

    @challenge.command(description=mark("Go through the proofs that wait for a verdict"))
    @answered
    async def queue(self, interaction: discord.Interaction) -> None:
        if found := await self.which(interaction, "challenge-queue", 0, 0):
            reading = self._queue(interaction, found.id, judged=False, skip=0)
            await answer(interaction, await self._slowly(interaction, reading, new=True))

    @action("challenge-queue")
    async def turn_queue(
        self, interaction: discord.Interaction, challenge_id: int, judged: int, skip: int
    ) -> None:
        reading = self._queue(interaction, challenge_id, judged=bool(judged), skip=skip)
        await update(interaction, await self._slowly(interaction, reading, new=False))

    @action("challenge-pick")
    async def pick_proof(self, interaction: discord.Interaction) -> None:
        proof_id = int(chosen(interaction)[0])
        await self._judge_of(interaction, proof_id)
        await defer(interaction, new=False)  # its pictures may be slow to upload
        await update(
            interaction, in_queue(await self.db.read(views.proof_view, proof_id, pictures=True))
        )

    async def _queue(
        self, interaction: discord.Interaction, challenge_id: int, *, judged: bool, skip: int
    ) -> Screen:
        _reviewer(interaction, await self.db.read(finding.get, challenge_id))
        queue = await self.db.read(views.queue, challenge_id, judged, skip)
        if not queue.page:
            return queue_screen(queue, None)
        return queue_screen(
            queue, await self.db.read(views.proof_view, queue.page[0].id, pictures=True)
        )

    @staticmethod
    async def _slowly(
        interaction: discord.Interaction, reading: Coroutine[Any, Any, Screen], *, new: bool
    ) -> Screen:
        """Wait for a screen, and defer if it has pictures, which may be slow to upload."""
        screen = await deferred(interaction, reading, new=new)
        if screen.uploads and not interaction.response.is_done():
            await defer(interaction, new=new)
        return screen

    @challenge.command(description=mark("Get the standings and every proof as a workbook"))
    @answered
    async def export(self, interaction: discord.Interaction) -> None:
        if found := await self.which(interaction, "challenge-export"):
            await self.export_pressed(interaction, found.id)

    @action("challenge-export")
    async def export_pressed(self, interaction: discord.Interaction, challenge_id: int) -> None:
        _reviewer(interaction, await self.db.read(finding.get, challenge_id))
        with self.posting(interaction):
            await defer(interaction, new=True)
            async with self._one_export:
                record = await self.db.read_aside(views.record, challenge_id)
                async with self.publicly(interaction.guild_id):
                    upload = await asyncio.to_thread(workbook, *record)
        await answer(interaction, Screen(_("Here are the standings and the proofs."), [], [upload]))
