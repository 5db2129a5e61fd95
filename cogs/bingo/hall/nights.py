"""Going on to the next round, or calling it a night."""

import discord

from bot.language import say
from bot.rules.bingo.events import NightEnded
from bot.services.bingo import finding, opening
from bot.ui.cog import action, request_of
from bot.ui.places import try_the_place
from bot.ui.screen import deferred, reply
from cogs.bingo import role_checks
from cogs.bingo.hall.group import HallPart
from cogs.bingo.screens.results import recap_text


class Nights(HallPart):
    @action("next-round")
    async def next_round(self, interaction: discord.Interaction, round_id: int) -> None:
        request = request_of(interaction)
        regulars = await self.as_host(
            interaction, lambda: self.db.read(opening.regulars, request, round_id)
        )
        plan = (await self.db.read(finding.stored, round_id)).options.plan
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
        if recap := await self.as_host(
            interaction, lambda: self.act(interaction, opening.end_night, round_id)
        ):
            await reply(interaction, recap_text(recap))
        else:
            await self.bot.courier.answer_with(interaction, round_id, NightEnded.kind, new=True)
