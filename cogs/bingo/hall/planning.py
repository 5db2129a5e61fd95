"""`/hall plan`: a night's rounds and prizes."""

from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.language import _, say
from bot.reading.plans import MAX_LENGTH, write_round
from bot.rules.bingo.plan import Ties
from bot.rules.errors import RuleError
from bot.rules.message import mark, term
from bot.services import drafts
from bot.services.bingo import finding, planning
from bot.services.bingo.planning import TypedPlan
from bot.ui.cog import action, answered
from bot.ui.places import try_the_place
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answers, ask, button, deferred, field, reply
from bot.ui.syncing import choice
from bot.ui.text import lines
from cogs.bingo import role_checks
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.collecting import to_copy
from cogs.bingo.screens.plan import conditions, prizes, programme


class Planning(HallPart):
    @hall.command(description=mark("Set out the night's rounds and prizes"))
    @app_commands.describe(
        rounds=mark("Such as line: A mug; corners; line, blackout: Stickers | A hoodie"),
        role=mark("Only its members may join. @everyone lifts that"),
        winner_role=mark("A role for the winners. @everyone for none"),
        ties=mark("Whether tied winners share a prize, or one is drawn"),
    )
    @app_commands.choices(
        ties=[choice(term("ties", "share"), "share"), choice(term("ties", "draw"), "draw")]
    )
    @answered
    async def plan(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[str, 1, MAX_LENGTH] | None = None,
        role: discord.Role | None = None,
        winner_role: discord.Role | None = None,
        ties: str | None = None,
    ) -> None:
        typed = TypedPlan(
            rounds, _role_id(role), _role_id(winner_role), Ties(ties) if ties else None
        )
        if typed == TypedPlan():
            await self._plan_form(interaction)
        else:
            await self._try_plan(interaction, typed)

    @action("plan")
    async def plan_pressed(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.db.read(finding.live, round_id)
        await self._plan_form(interaction)

    @action("plan-again")
    async def try_again(self, interaction: discord.Interaction, draft_id: int) -> None:
        await self._plan_form(interaction, draft_id)

    async def _plan_form(self, interaction: discord.Interaction, draft_id: int = 0) -> None:
        request = request_of(interaction)
        round_ = await self.db.read(planning.night_here, request)
        earlier = await self.db.read(planning.refused_plan, request, draft_id)
        so_far = "\n".join(map(write_round, planning.open_to_change(round_) if round_ else ()))
        box = field(
            "rounds",
            _("Rounds to come, one on each line"),
            style=discord.TextStyle.paragraph,
            max_length=MAX_LENGTH,
            placeholder=_("line: A mug\ncorners\nline, blackout: Stickers | A hoodie"),
            default=(earlier.rounds or so_far)[:MAX_LENGTH] or None,
        )
        box.description = _("Everyone in this channel will see the plan.")
        begun = await self.db.read(planning.last_begun, round_) if round_ else 0
        await ask(interaction, _("Plan the night"), f"planned:{draft_id}:{begun}", box)

    @action("planned")
    async def form_sent(self, interaction: discord.Interaction, draft_id: int, begun: int) -> None:
        rounds, request = answers(interaction)["rounds"], request_of(interaction)
        try:
            earlier = await self.db.read(planning.refused_plan, request, draft_id)
        except RuleError as error:
            await reply(interaction, Screen(say(error.message), appendix=to_copy(rounds)))
            return
        typed = replace(earlier, rounds=rounds, last_begun=begun)
        await self._try_plan(interaction, typed, draft_id)

    async def _try_plan(
        self, interaction: discord.Interaction, typed: TypedPlan, draft_id: int = 0
    ) -> None:
        try:
            await self._store_plan(interaction, typed)
        except RuleError as error:
            if not typed.rounds:
                raise
            # The form has closed, and nobody wants to type a plan twice on a phone.
            draft_id = draft_id or interaction.id
            await self.act(interaction, drafts.keep, draft_id, typed)
            again = button(_("Edit the plan"), "plan-again", draft_id)
            kept = to_copy(typed.rounds)
            await reply(interaction, Screen(say(error.message), [again], appendix=kept))
        else:
            if draft_id:
                await self.act(interaction, drafts.take, TypedPlan, draft_id)

    async def _store_plan(self, interaction: discord.Interaction, typed: TypedPlan) -> None:
        request, name = request_of(interaction), interaction.guild.name if interaction.guild else ""
        going_on = await self.db.read(planning.night_here, request)
        warning = role_checks.check_winner_role(interaction, typed.winner_role_id)
        if going_on:
            holders: set[int] = set()
            if typed.role_id:
                seated = await self.db.read(planning.waiting, going_on)
                asked = role_checks.holders(interaction.guild, typed.role_id, seated)
                holders = await deferred(interaction, asked, new=True)
            round_, opened = await self.act(interaction, planning.plan, name, typed, holders)
        else:
            async with self.opening(interaction):
                await try_the_place(self.bot, interaction, self.tasks)
                round_, opened = await self.act(interaction, planning.plan, name, typed)
        if opened:
            await self.show_lobby(interaction, round_)
            if warning:
                await reply(interaction, say(warning))
            return
        options = round_.options
        text = lines(
            _("The plan is saved."),
            prizes(options),
            conditions(options),
            say(warning) if warning else "",
        )
        onward = button(_("Next round"), "next-round", round_.id, style=ButtonStyle.primary)
        await reply(
            interaction, Screen(text, [onward] if round_.over else [], [], programme(options))
        )


def _role_id(role: discord.Role | None) -> int | None:
    if role is None:
        return None
    return 0 if role.is_default() else role.id
