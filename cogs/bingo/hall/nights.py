"""Going on to the next round, calling it a night, and the night's record."""

import asyncio

import discord

from bot.language import _, say
from bot.rules.bingo.events import NightEnded
from bot.rules.message import mark
from bot.services.bingo import opening, record
from bot.ui.cog import action, answered
from bot.ui.drawing import off_loop
from bot.ui.places import try_the_place
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answer, defer, deferred, reply
from cogs.bingo import role_checks
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.recap import recap_screen
from cogs.bingo.screens.record import players_screen, workbook


class Nights(HallPart):
    @action("next-round")
    async def next_round(self, interaction: discord.Interaction, round_id: int) -> None:
        request = request_of(interaction)
        regulars = await self.carry_on(
            interaction, lambda: self.db.read(opening.regulars, request, round_id)
        )
        plan = (await self.db.read(opening.next_options, request, round_id)).plan
        warning = role_checks.check_winner_role(interaction, plan.winner_role_id)
        await try_the_place(self.bot, interaction, self.tasks)
        gone = await self.bot.membership.gone(request.guild_id, [each.user_id for each in regulars])
        holders: set[int] = set()
        if plan.role_id:
            asked = role_checks.holders(
                interaction.guild, plan.role_id, [each.user_id for each in regulars]
            )
            holders = await deferred(interaction, asked, new=False)
        may_tts = interaction.permissions.send_tts_messages
        async with self.opening(interaction):
            ahead = await self.db.read(opening.deal_for_next_round, request, round_id)
            round_ = await self.act(
                interaction,
                opening.next_round,
                round_id,
                gone,
                tts=may_tts,
                ahead=ahead,
                holders=holders,
            )
        await self.show_lobby(interaction, round_)
        if warning:
            await reply(interaction, say(warning))

    @action("end-night")
    async def end_night(self, interaction: discord.Interaction, round_id: int) -> None:
        if recap := await self.act(interaction, opening.end_night, round_id):
            await reply(interaction, await off_loop(recap_screen, recap))
        else:
            await self.bot.courier.answer_with(interaction, round_id, NightEnded.kind, new=True)

    @hall.command(description=mark("See who has joined"))
    @answered
    async def players(self, interaction: discord.Interaction) -> None:
        request = request_of(interaction)
        joined = await self.db.read(record.joined, request)
        await reply(interaction, players_screen(joined))

    @hall.command(description=mark("Get the night's entrants, winners and prizes as a workbook"))
    @answered
    async def export(self, interaction: discord.Interaction) -> None:
        await self._export(interaction, None)

    @action("export-night")
    async def export_pressed(self, interaction: discord.Interaction, round_id: int) -> None:
        await self._export(interaction, round_id)

    async def _export(self, interaction: discord.Interaction, round_id: int | None) -> None:
        request = request_of(interaction)
        night_id = await self.db.read(record.night_to_export, request, round_id)
        with self.posting(interaction):
            if not interaction.response.is_done():
                await defer(interaction, new=True)
            night = await self.db.read_aside(record.of_night, request, night_id)
            async with self.publicly(interaction.guild_id):
                upload = await asyncio.to_thread(workbook, night)
        await answer(interaction, Screen(_("Here are the night's results."), [], [upload]))
