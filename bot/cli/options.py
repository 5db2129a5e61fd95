"""Options that several commands share."""

import click

from bot.rules.bingo.layouts import CLASSIC, LAYOUTS

layout_option = click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS), case_sensitive=False),
    default=CLASSIC.name,
    show_default=True,
    callback=lambda _context, _option, name: LAYOUTS[name],
    help="Which bingo card.",
)
