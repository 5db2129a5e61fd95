"""`bingohall demo --headless`: one whole game, as fast as it will go."""

import re

import click
import discord

from bot.demo.crowd import buttons, called, gather
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import Layout


def _unformatted(text: str) -> str:
    return re.sub(r"^(#+|-#) |\*\*|`", "", text, flags=re.MULTILINE)


def _card(picture: discord.Attachment, layout: Layout) -> Card:
    """Read a card back from its alt text."""
    rows = re.sub(r"Row \d", "", picture.description or "")
    cells = re.findall(r"(\d+|free)( daubed)?", rows)[-layout.cells :]
    card = Card(
        cells=[0 if number == "free" else int(number) for number, _ in cells], layout=layout
    )
    card.daubed = {int(number) for number, daubed in cells if daubed}
    return card


async def play(layout: Layout, words: bool) -> None:
    async with gather() as crowd:
        host, channel = crowd.host, crowd.channel
        await crowd.open(layout, words)
        await crowd.play()
        click.echo("A simulated game, with made-up players.\n")
        click.echo(
            _unformatted(next(m for m in channel.history() if not m.flags.ephemeral).content) + "\n"
        )
        await host.slash(channel, "hall start")
        while True:
            for message in await crowd.play():
                labels = [button.label for button in buttons(message)]
                if "BINGO!" in labels:
                    click.echo(called(message), nl=False)
                    click.echo("\n" if words else " ", nl=False)
                elif message.attachments:
                    click.echo(f"\n\n{_unformatted(message.content)}\n")
                    for picture in message.attachments:
                        click.echo(f"{picture.description if words else _card(picture, layout)}\n")
                if "Next round" in labels:
                    await host.slash(channel, "leaderboard")
                    click.echo("Leaderboard")
                    click.echo(_unformatted(channel.history()[-1].content))
                    return
            await crowd.env.advance_time(4)
