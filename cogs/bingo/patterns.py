"""`/pattern`: patterns drawn on a grid of buttons and saved for the server."""

import discord
from discord import ButtonStyle, app_commands

from bot.render.pattern import draw_stages
from bot.rules.card import cell_name
from bot.rules.patterns import Pattern, cells_of
from bot.rules.text import count, quote
from bot.services import shelf
from bot.ui.cog import HallCog, action, answered
from bot.ui.screen import Control, Screen, Upload, button, reply, update
from cogs.bingo.card_screen import grid
from cogs.bingo.saved import suggest_saved


def _drawing(drawing_id: int, name: str, shape: int) -> Screen:
    def face(cell: int) -> Control:
        style = ButtonStyle.success if shape >> cell & 1 else ButtonStyle.secondary
        return button(cell_name(cell), "draw", drawing_id, cell, style=style)

    chosen = ", ".join(map(cell_name, cells_of(shape))) or "none yet"
    text = f"Drawing {quote(name)}. Tap cells, then **OK** in the centre to save.\nCells: {chosen}"
    return Screen(
        text, grid(face, button("OK", "draw-save", drawing_id, style=ButtonStyle.primary))
    )


class Patterns(HallCog):
    pattern = app_commands.Group(
        name="pattern",
        description="This server's own bingo patterns",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    @pattern.command(description="Draw a pattern on a grid, and save it for this server")
    @app_commands.describe(name="What to call it")
    @answered
    async def draw(self, interaction: discord.Interaction, name: str) -> None:
        name = await self.act(interaction, shelf.begin_drawing, name)
        await reply(interaction, _drawing(interaction.id, name, 0))

    @action("draw")
    async def tap(self, interaction: discord.Interaction, drawing_id: int, cell: int) -> None:
        name, shape = await self.act(interaction, shelf.draw, drawing_id, cell)
        await update(interaction, _drawing(drawing_id, name, shape))

    @action("draw-save")
    async def save(self, interaction: discord.Interaction, drawing_id: int) -> None:
        name, shape = await self.act(interaction, shelf.finish_drawing, drawing_id)
        picture = draw_stages((Pattern(name, count(shape.bit_count(), "cell"), (shape,)),))
        alt = "A pattern of the cells " + ", ".join(map(cell_name, cells_of(shape)))
        text = f"Saved. Play it with `/hall open`, giving {quote(name)} as the pattern."
        await update(interaction, Screen(text, uploads=[Upload("pattern.png", picture, alt)]))

    @pattern.command(description="Delete a saved pattern")
    @app_commands.describe(name="Which pattern")
    @answered
    async def delete(self, interaction: discord.Interaction, name: str) -> None:
        await self.act(interaction, shelf.delete, shelf.PATTERN, name)
        await reply(interaction, f"Deleted the pattern {quote(name)}.")

    @delete.autocomplete("name")
    async def _names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_saved(self.db, interaction, shelf.PATTERN, typed)
