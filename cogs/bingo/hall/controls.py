"""Starting, pausing and ending a game."""

import discord
from discord import app_commands

from bot.rules.bingo.options import Caller
from bot.services.bingo import finding, hosting
from bot.ui.cog import action, answered
from bot.ui.places import check_can_post
from bot.ui.screen import reply
from bot.ui.text import from_now
from cogs.bingo.hall.group import HallPart, Pace, hall
from cogs.bingo.screens.panel import panel_screen


class Controls(HallPart):
    @hall.command(description="Start the calls")
    @answered
    async def start(self, interaction: discord.Interaction) -> None:
        await self.press_start(interaction, None)

    @action("start")
    async def press_start(self, interaction: discord.Interaction, round_id: int | None) -> None:
        check_can_post(self.bot.presence, interaction)
        change = await self.control(interaction, hosting.start, round_id)
        if change.round.options.caller is Caller.HOST:
            await reply(interaction, panel_screen(change.round, note="Eyes down!"))
        else:
            pause = " `/hall pause` stops the calls." * change.round.options.bot_calls
            await reply(interaction, f"Eyes down!{pause}")

    @hall.command(description="Pause the calls")
    @answered
    async def pause(self, interaction: discord.Interaction) -> None:
        round_ = (await self.control(interaction, hosting.pause)).round
        text = f"⏸️ Paused. `/hall resume` goes on, or the game closes {from_now(round_.due_at)}."
        await reply(interaction, text, private=False)

    @hall.command(description="Go on after a pause")
    @answered
    async def resume(self, interaction: discord.Interaction) -> None:
        await self.control(interaction, hosting.resume)
        await reply(interaction, "▶️ Resumed. Eyes down!", private=False)

    @hall.command(description="Change the time between calls")
    @app_commands.describe(seconds="3 to 120. Leave it out to see the pace")
    @answered
    async def pace(self, interaction: discord.Interaction, seconds: Pace | None = None) -> None:
        if seconds is None:
            round_ = await self.db.read(finding.here, interaction.channel_id or 0)
            round_.check_paced()
            text = f"A call comes every {round_.pace} seconds."
            await reply(interaction, f"{text} Change that with `/hall pace seconds: 5`.")
            return
        await self.control(interaction, hosting.set_pace, seconds)
        await reply(interaction, f"A call now comes every {seconds} seconds.", private=False)

    @hall.command(description="End the game")
    @answered
    async def end(self, interaction: discord.Interaction) -> None:
        await self.press_end(interaction, None)

    @action("end")
    async def press_end(self, interaction: discord.Interaction, round_id: int | None) -> None:
        over = (await self.control(interaction, hosting.end, round_id)).round.over
        text = "The game is over." if over else "The game will end once claims have closed."
        await reply(interaction, text)
