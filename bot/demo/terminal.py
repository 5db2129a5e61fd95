"""`bingohall demo --headless`: whole games, as fast as they will go."""

import re

import click
import discord

from bot.demo.crowd import Crowd, buttons, called, gather, is_call, latest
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


def _echo(message: discord.Message, layout: Layout, words: bool) -> None:
    if is_call(message):
        click.echo(called(message) + ("\n" if words else " "), nl=False)
    elif message.attachments or not buttons(message):
        click.echo(f"\n\n{_unformatted(message.content)}\n")
    for picture in message.attachments:
        if picture.filename.startswith("winner"):
            click.echo(f"{picture.description if words else _card(picture, layout)}\n")


async def _round(crowd: Crowd, layout: Layout, words: bool) -> discord.Message:
    """Returns its result."""
    await crowd.play()
    lobby = latest(crowd.channel, "Start")
    click.echo(f"\n{_unformatted(lobby.content if lobby else '')}\n")
    await crowd.host.slash(crowd.channel, "hall start")
    while True:
        for message in await crowd.play():
            if not message.flags.ephemeral:
                _echo(message, layout, words)
            if "Next round" in [button.label for button in buttons(message)]:
                return message
        await crowd.env.advance_time(3)


async def play(layout: Layout, words: bool, pace: int | None, rounds: int) -> None:
    async with gather() as crowd:
        host, channel = crowd.host, crowd.channel
        click.echo("A simulated game, with made-up players.")
        await crowd.open(layout, words, **({"pace": pace} if pace else {}))
        for _ in range(rounds):
            await crowd.move_on(await _round(crowd, layout, words), rounds)
        if rounds > 1:
            click.echo(_unformatted(channel.history()[-1].content) + "\n")
        await host.slash(channel, "leaderboard")
        click.echo("Leaderboard")
        click.echo(_unformatted(channel.history()[-1].content))
