"""Opening a lobby."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.reading.patterns import patterns_for
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.options import Caller, Daub
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services import saved as saving
from bot.services.bingo import opening, outbox, seating
from bot.services.bingo.opening import TypedOptions
from bot.ui.cog import action, answered, request_of
from bot.ui.layouts import layout_choices
from bot.ui.one_turn import suggest_stakes
from bot.ui.screen import button, reply, suggest
from cogs.bingo import words as word_lists
from cogs.bingo.access import try_the_place
from cogs.bingo.hall.group import HallPart, Pace, hall
from cogs.bingo.screens.lobby import lobby_screen
from cogs.bingo.suggestions import suggest_saved
from data.saved import Kind

_MOST_CARDS = max(layout.most_cards for layout in LAYOUTS.values())


class Opening(HallPart):
    @hall.command(description="Open a bingo lobby in this channel")
    @app_commands.describe(
        pattern="What wins: usually a line. Several make stages: line, x, blackout",
        pace="Seconds between calls, 3 to 120. Usually 8",
        cards="Cards for each player, 1 to 4, or up to 6 tickets in 90-ball",
        daub="manual: players daub. strict: only daubed cells count. auto: the bot daubs",
        history="False shows only the current call, for a game of attention",
        words="Play with words: a .txt or .csv file of 9 to 500 phrases",
        saved="Play with a word list saved by /words",
        caller="Who calls the phrases in word bingo",
        buyin="Chips that each player pays into the pot",
        tts="Read the calls aloud",
        layout="The card: 5x5 unless you say. 4x4 and 3x3 are quick, and 90-ball has tickets",
    )
    @layout_choices
    @app_commands.rename(saved="list")
    @app_commands.autocomplete(buyin=suggest_stakes)
    @answered
    async def open(
        self,
        interaction: discord.Interaction,
        pattern: str | None = None,
        pace: Pace | None = None,
        cards: Range[int, 1, _MOST_CARDS] = 1,
        daub: Literal["manual", "strict", "auto"] = "manual",
        history: bool = True,
        words: discord.Attachment | None = None,
        saved: str | None = None,
        caller: Literal["bot", "host"] = "bot",
        buyin: str | None = None,
        tts: bool = False,
        layout: str | None = None,
    ) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        if words and saved:
            raise RuleError("Give either a file in `words` or a saved `list`, not both.")
        phrases: Sequence[str] = ()
        read = await word_lists.download(interaction, words) if words else None
        if read:
            phrases = read.phrases
        elif saved is not None:
            phrases = await self.db.read(saving.phrases, interaction.guild_id or 0, saved)
        spoken = tts and interaction.app_permissions.send_tts_messages
        typed = TypedOptions(
            pattern,
            pace,
            cards,
            Daub(daub),
            history,
            phrases,
            Caller(caller),
            buyin,
            spoken,
            LAYOUTS.get(layout or ""),
        )
        round_ = await self._open(interaction, typed)
        if read:
            cancel = button("Cancel this game", "end", round_.id, style=ButtonStyle.danger)
            preview = replace(word_lists.preview(read, choose_card=not layout), controls=[cancel])
            await interaction.edit_original_response(**preview.to_edit())
        await self._show_lobby(interaction, round_)
        if phrases and not read and not layout and (note := word_lists.card_note(len(phrases))):
            await reply(interaction, note)
        if tts and not spoken:
            await reply(interaction, "Calls will be silent: I lack **Send TTS Messages** here.")

    @open.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        layout = LAYOUTS.get(interaction.namespace.layout, CLASSIC)
        drawn = await self.db.read(saving.patterns, interaction.guild_id or 0)
        names = [pattern.name for pattern in patterns_for(layout, drawn)]
        stages = [] if "," in typed else ["line, two lines, full house"]
        return suggest(typed, [*names, *stages], several=True)

    @open.autocomplete("saved")
    async def _lists(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_saved(self.db, interaction, Kind.WORDS, typed)

    @action("open")
    async def open_plain(self, interaction: discord.Interaction) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        await self._show_lobby(interaction, await self._open(interaction, TypedOptions()))

    @action("open-words")
    async def open_words(self, interaction: discord.Interaction, caller: str, tag: str) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        phrases = await self.db.read(saving.tagged_phrases, interaction.guild_id or 0, tag)
        typed = TypedOptions(phrases=phrases, caller=Caller(caller))
        await self._show_lobby(interaction, await self._open(interaction, typed))

    @action("next-round")
    async def next_round(self, interaction: discord.Interaction, round_id: int) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        regulars = await self.as_host(
            interaction, lambda: self.db.read(opening.regulars, request_of(interaction), round_id)
        )
        gone = await self.bot.membership.gone(interaction.guild_id or 0, regulars)
        with self.posting(interaction):
            round_ = await self.act(interaction, opening.next_round, round_id, gone)
        await self._show_lobby(interaction, round_)

    async def _open(self, interaction: discord.Interaction, typed: TypedOptions) -> Round:
        guild_name = interaction.guild.name if interaction.guild else ""
        with self.posting(interaction):
            return await self.act(interaction, opening.open_lobby, guild_name, typed)

    async def _show_lobby(self, interaction: discord.Interaction, round_: Round) -> None:
        lobby = await self.db.read(seating.lobby, round_.id)
        assert lobby is not None
        self.apologies.heard_from(interaction, round_)
        if message_id := await reply(interaction, lobby_screen(lobby), private=False):
            await self.db.write(
                outbox.posted, round_.id, seating.LOBBY_POST, message_id, self.clock.now()
            )
