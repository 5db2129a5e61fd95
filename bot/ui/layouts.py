"""The `layout` option, which several commands have."""

from discord import app_commands

from bot.rules.bingo.layouts import LAYOUTS

layout_choices = app_commands.choices(
    layout=[app_commands.Choice(name=name, value=name) for name in LAYOUTS]
)
