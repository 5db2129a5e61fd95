"""Checking a card against the calls, and entering a paper card's win."""

import discord
from discord import app_commands

from bot.language import _
from bot.rules.bingo.moves.printing import chance
from bot.rules.bingo.wins import PaperCard
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services.bingo import claims, finding, hosting, printing
from bot.ui.cog import action, answered
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answer, answers, ask, custom_id, deferred, field, reply
from cogs.bingo.hall.group import HallPart, hall
from cogs.bingo.screens.check import check_screen
from cogs.bingo.screens.controls import reject_button
from cogs.bingo.screens.paper import paper_screen


class Checking(HallPart):
    @hall.command(description=mark("See a player's card against the calls, with their claims"))
    @app_commands.describe(
        member=mark("Whose. Yours unless you say"),
        serial=mark("Or the serial of a paper card"),
        name=mark("If that paper card has won, enter the win under this name"),
    )
    @answered
    async def check(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        serial: str | None = None,
        name: str | None = None,
    ) -> None:
        if (member and serial) or (name and not serial):
            raise RuleError(
                "Give either a `member`, or a paper card's `serial` and perhaps a `name`."
            )
        if serial is not None:
            await self._check_paper(interaction, serial, name)
            return
        await self.check_member(interaction, (member or interaction.user).id)

    async def check_member(self, interaction: discord.Interaction, user_id: int) -> None:
        checked = await self.db.read(claims.check, request_of(interaction), user_id)
        screen = check_screen(self.bot.emoji_pictures, checked)
        await answer(interaction, await deferred(interaction, screen, new=True))

    async def _check_paper(
        self, interaction: discord.Interaction, serial: str, name: str | None
    ) -> None:
        request = request_of(interaction)
        round_, number = await self.db.read(printing.find, request, serial)
        if name and (chance(round_, request.now, number) or round_.wins.of(PaperCard(number))):
            round_ = (
                await self.control(interaction, printing.enter, round_.id, number, name)
            ).round
        screen = paper_screen(self.bot.emoji_pictures, round_, number, request.now)
        await answer(interaction, await deferred(interaction, screen, new=True))

    @action("paper-win")
    async def ask_for_name(
        self, interaction: discord.Interaction, round_id: int, number: int
    ) -> None:
        earlier = (await self.db.read(finding.stored, round_id)).wins.of(PaperCard(number))
        known = next((win.who.name for win in earlier if isinstance(win.who, PaperCard)), None)
        name = field(
            "name", _("The winner's name"), max_length=printing.LONGEST_NAME, default=known
        )
        name.description = _("Everyone in the channel will see this name.")
        await ask(
            interaction, _("Enter the win"), custom_id("paper-win-form", round_id, number), name
        )

    @action("paper-win-form")
    async def enter(self, interaction: discord.Interaction, round_id: int, number: int) -> None:
        name = answers(interaction)["name"]
        round_ = (await self.control(interaction, printing.enter, round_id, number, name)).round
        reject = reject_button(round_, round_.wins.of(PaperCard(number))[-1])
        await reply(interaction, Screen(_("The win is entered."), [reject]))

    @action("reject-paper")
    async def reject_paper(
        self, interaction: discord.Interaction, round_id: int, number: int, stage: int
    ) -> None:
        await self.control(interaction, hosting.reject, round_id, PaperCard(number), stage)
        await reply(interaction, _("Rejected."))
