"""Starting, pausing and ending a game."""

import discord
from discord import ButtonStyle, app_commands

from bot.language import _
from bot.rules.bingo.events import Paused
from bot.rules.bingo.options import Caller
from bot.rules.message import mark, message
from bot.services.bingo import finding, hosting, moderation
from bot.ui.cog import action, answered
from bot.ui.places import check_can_post
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answers, ask, button, custom_id, field, reply, update
from bot.ui.text import from_now
from cogs.bingo.hall.group import HallPart, Pace, hall
from cogs.bingo.screens.panel import panel_screen


class Controls(HallPart):
    @hall.command(description=mark("Start the calls"))
    @answered
    async def start(self, interaction: discord.Interaction) -> None:
        await self.press_start(interaction, None)

    @action("start")
    async def press_start(self, interaction: discord.Interaction, round_id: int | None) -> None:
        check_can_post(self.bot.presence, interaction)
        change = await self.carry_on(
            interaction, lambda: self.control(interaction, hosting.start, round_id)
        )
        if starts_at := change.round.starts_at:
            text = _("This night has no host, so the game starts {when}.", when=from_now(starts_at))
            await reply(interaction, text)
        elif change.round.options.caller is Caller.HOST:
            await reply(interaction, panel_screen(change.round, note=_("Eyes down!")))
        elif change.round.options.bot_calls:
            await reply(interaction, _("Eyes down!") + " " + _("**Host** has your controls."))
        else:
            await reply(interaction, _("Eyes down!"))

    @hall.command(description=mark("Pause the calls"))
    @answered
    async def pause(self, interaction: discord.Interaction) -> None:
        round_ = (await self.control(interaction, hosting.pause)).round
        await self.bot.courier.answer_with(interaction, round_.id, Paused.kind, new=True)

    @hall.command(description=mark("Go on after a pause"))
    @answered
    async def resume(self, interaction: discord.Interaction) -> None:
        await self.control(interaction, hosting.resume)
        await self.announce(interaction, message("▶️ Resumed. Eyes down!"))

    @hall.command(description=mark("Change the time between calls"))
    @app_commands.describe(seconds=mark("3 to 120. Leave it out to see the pace"))
    @answered
    async def pace(self, interaction: discord.Interaction, seconds: Pace | None = None) -> None:
        if seconds is None:
            round_ = await self.db.read(finding.here, interaction.channel_id or 0)
            round_.check_paced()
            text = _("A call comes every {pace} seconds.", pace=round_.pace)
            await reply(interaction, f"{text} " + _("Change that with `/hall pace seconds: 5`."))
            return
        await self.control(interaction, hosting.set_pace, seconds)
        await self.announce(
            interaction, message("A call now comes every {seconds} seconds.", seconds=seconds)
        )

    @action("extend")
    async def ask_how_long(self, interaction: discord.Interaction, round_id: int) -> None:
        request = request_of(interaction)
        await self.db.read(hosting.controlled, request, round_id)
        more = field(
            "more", _("How much longer"), placeholder=_("90 min, 3 days or 2w"), max_length=40
        )
        more.description = _("Everyone in the channel will see the new end.")
        await ask(interaction, _("Extend"), custom_id("extend-form", round_id), more)

    @action("extend-form")
    async def extend(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.control(interaction, hosting.extend, round_id, answers(interaction)["more"])
        await reply(interaction, _("The game is extended."))

    @hall.command(description=mark("End the game"))
    @answered
    async def end(self, interaction: discord.Interaction) -> None:
        await self.press_end(interaction, None)

    @action("end")
    async def press_end(self, interaction: discord.Interaction, round_id: int | None) -> None:
        round_ = (await self.control(interaction, hosting.end, round_id)).round
        text = _("The game will end once claims have closed.")
        if round_.over:
            text = _("The game is over.")
        controls = []
        if interaction.permissions.manage_messages and interaction.user.id != round_.host_id:
            label = _("Remove its posts")
            controls.append(button(label, "remove-posts", round_.id, style=ButtonStyle.danger))
        await reply(interaction, Screen(text, controls))

    @action("remove-posts")
    async def remove_posts(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.act(interaction, moderation.take_down, round_id)
        await update(interaction, _("I am removing that game's posts, and its night has ended."))
