"""`/words`: word lists saved for the server."""

import asyncio
from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.reading import word_lists
from bot.reading.word_lists import WordList
from bot.render.paint import drawable
from bot.rules.bingo.layouts import CLASSIC, layout_for
from bot.rules.bingo.options import Caller
from bot.rules.errors import RuleError
from bot.rules.text import count, quote, shorten
from bot.services import saved
from bot.ui.cog import BaseCog, action, answered
from bot.ui.screen import (
    DISCORD_ERRORS,
    Screen,
    Upload,
    answers,
    ask,
    button,
    field,
    reply,
)
from bot.ui.text import plain, some_of
from cogs.bingo.suggestions import suggest_saved
from data.saved import Kind


async def download(interaction: discord.Interaction, file: discord.Attachment) -> WordList:
    """Read an uploaded list. The reply is deferred, privately, since fetching it may be slow."""
    word_lists.check_size(file.size)
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        raw = await file.read()
    except DISCORD_ERRORS:
        raise RuleError("Discord would not give me that file. Please attach it again.") from None
    return await asyncio.to_thread(word_lists.read_file, raw)


def card_note(phrases: int) -> str:
    """What to tell a host whose list is too short for the usual card."""
    layout = layout_for(None, phrases)
    if layout is CLASSIC:
        return ""
    return (
        f"{phrases} phrases fill a **{layout.name}** card; {CLASSIC.name} takes {CLASSIC.squares}."
    )


def preview(read: WordList, *, choose_card: bool = True) -> Screen:
    """What was read and what was dropped: some of each in the message, and all in a file."""
    lines = [
        f"I read **{count(len(read.phrases), 'phrase')}**:",
        some_of([plain(phrase) for phrase in read.phrases], 900, " · "),
    ]
    dropped = [f"{plain(shorten(text, 40))} ({reason})" for text, reason in read.dropped]
    lines.append(
        f"**Dropped {len(dropped)}:** {some_of(dropped, 500, ' · ')}"
        if dropped
        else "Nothing was dropped."
    )
    if choose_card and (note := card_note(len(read.phrases))):
        lines.append(note)
    if undrawn := sum(not drawable(phrase) for phrase in read.phrases):
        lines.append(f"My font cannot draw {undrawn} of them, so cards will list those as text.")
    report = [*read.phrases, *(f"DROPPED ({reason}): {text}" for text, reason in read.dropped)]
    upload = Upload("as-read.txt", "\n".join(report).encode(), "The whole list, as it was read")
    return Screen("\n".join(lines), uploads=[upload])


class Words(BaseCog):
    words = app_commands.Group(
        name="words",
        description="Word lists for word bingo",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    @words.command(description="Paste a list of phrases into a form, to play with and keep")
    @answered
    async def paste(self, interaction: discord.Interaction) -> None:
        name = field("name", "A name for the list", max_length=saved.LONGEST_NAME)
        style = discord.TextStyle.paragraph
        text = field("phrases", "9 phrases or more, one on each line", style=style, max_length=4000)
        await ask(interaction, "Word bingo", "words-pasted", name, text)

    @action("words-pasted")
    async def pasted(self, interaction: discord.Interaction) -> None:
        typed = answers(interaction)
        try:
            await self._save(interaction, typed["name"], word_lists.read_text(typed["phrases"]))
        except RuleError as error:
            # The form has closed, and nobody wants to type a list twice on a phone.
            text = f"{error}\nHere is what you wrote, to copy into `/words paste`."
            await reply(
                interaction,
                Screen(text, appendix=f"```\n{typed['phrases'].replace('`', '´')}\n```"),
            )

    @words.command(description="Keep a file of phrases for this server")
    @app_commands.describe(name="What to call it", file="A .txt or .csv file of 9 to 500 phrases")
    @answered
    async def save(
        self, interaction: discord.Interaction, name: str, file: discord.Attachment
    ) -> None:
        with self.posting(interaction):
            await self._save(interaction, name, await download(interaction, file))

    async def _save(self, interaction: discord.Interaction, name: str, read: WordList) -> None:
        name = await self.act(interaction, saved.save_words, name, read.phrases)
        screen = preview(read)
        text = (
            f"{screen.text}\nSaved as {quote(name)}. Play it now, or later with `/hall open list:`."
        )
        controls = [
            button(
                "Open: the bot calls",
                "open-words",
                Caller.BOT,
                saved.tag(name),
                style=ButtonStyle.primary,
            ),
            button("Open: I call", "open-words", Caller.HOST, saved.tag(name)),
        ]
        await reply(interaction, replace(screen, text=text, controls=controls))

    @words.command(description="Delete a saved list")
    @app_commands.describe(name="Which list")
    @answered
    async def delete(self, interaction: discord.Interaction, name: str) -> None:
        await self.act(interaction, saved.delete, Kind.WORDS, name)
        await reply(interaction, f"Deleted the list {quote(name)}.")

    @delete.autocomplete("name")
    async def _names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_saved(self.db, interaction, Kind.WORDS, typed)
