"""The least that a discord.py bot can do with a tap: answer with a fixed picture and 25 buttons."""

import io
import os
import random
import sys
from contextlib import suppress

import discord

from bot.render.card import draw_card
from bot.rules import Card
from bot.rules.bingo.layouts import CLASSIC
from tests.wire.launcher import aim_at

PICTURE = draw_card(Card(random.Random(1)), 0b1010010001, CLASSIC.patterns[0])


class Floor(discord.Client):
    async def on_ready(self):
        self.view = discord.ui.View(timeout=None)
        for cell in range(25):
            label = "★" if cell == 12 else f"{cell:02}"
            self.view.add_item(discord.ui.Button(label=label, custom_id=f"daub:{cell}"))
        self.view.stop()
        print("The floor is connected", flush=True)

    async def on_interaction(self, interaction):
        picture = discord.File(io.BytesIO(PICTURE), "card.png")
        with suppress(discord.NotFound):  # too late, which the stand-in counts
            await interaction.response.edit_message(attachments=[picture], view=self.view)


if __name__ == "__main__":
    aim_at(sys.argv[1])
    Floor(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"], log_handler=None)
