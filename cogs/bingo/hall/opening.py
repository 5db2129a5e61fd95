"""Opening a lobby."""

from dataclasses import asdict, replace
from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.reading.patterns import patterns_for
from bot.reading.word_lists import WordList
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services import saved as saving
from bot.services import uploads
from bot.services.bingo import opening, outbox, seating
from bot.services.bingo.choosing import TypedOptions
from bot.services.uploads import Upload
from bot.ui.cog import action, answered, request_of
from bot.ui.drawing import off_loop
from bot.ui.layouts import layout_choices
from bot.ui.one_turn import suggest_stakes
from bot.ui.screen import button, chosen, custom_id, patiently, reply, suggest, update
from cogs.bingo import words as word_lists
from cogs.bingo.access import try_the_place
from cogs.bingo.hall.group import HallPart, Pace, hall
from cogs.bingo.screens.lobby import lobby_screen
from cogs.bingo.screens.word_lists import card_note, preview, which_list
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
        words="Play with words: a text file or a spreadsheet of 9 to 500 phrases",
        saved="Play with a word list saved by /words",
        caller="Who calls in word bingo. players: nobody, and each marks what they see",
        buyin="Chips that each player pays into the pot",
        tts="Read the calls aloud",
        layout="The card: 5x5 unless you say. 4x4 and 3x3 are quick, and 90-ball has tickets",
        lasts="How long a word game stays open, such as 90 min, 3 days or 2w",
        winners="everyone: play on after the win, for places",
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
        cards: Range[int, 1, _MOST_CARDS] | None = None,
        daub: Literal["manual", "strict", "auto"] | None = None,
        history: bool | None = None,
        words: discord.Attachment | None = None,
        saved: str | None = None,
        caller: Literal["bot", "host", "players"] | None = None,
        buyin: str | None = None,
        tts: bool | None = None,
        layout: str | None = None,
        lasts: str | None = None,
        winners: Literal["first", "everyone"] | None = None,
    ) -> None:
        typed = TypedOptions(
            pattern=pattern,
            pace=pace,
            cards=cards,
            daub=daub,
            history=history,
            caller=caller,
            buyin=buyin,
            tts=tts,
            layout=layout,
            lasts=lasts,
            winners=winners,
        )
        if words and saved:
            raise RuleError("Give either a file in `words` or a saved `list`, not both.")
        await try_the_place(self.bot, interaction, self.tasks)
        if words:
            with self.posting(interaction):
                found = await word_lists.download(interaction, words)
            if len(found) == 1:
                await self._open_with_file(interaction, typed, found[0])
                return
            await self.act(interaction, uploads.hold, Upload("", found, asdict(typed)))
            await update(interaction, which_list(found, custom_id("open-picked", interaction.id)))
        elif saved is not None:
            listed = await self.db.read(saving.words, interaction.guild_id or 0, saved)
            await self._show_lobby(interaction, await self._open(interaction, typed, listed), typed)
            if note := "" if layout else card_note(len(listed.phrases)):
                await reply(interaction, note)
        else:
            await self._show_lobby(interaction, await self._open(interaction, typed), typed)

    @action("open-picked")
    async def open_picked(self, interaction: discord.Interaction, upload_id: int) -> None:
        upload = await self.db.read(uploads.get, request_of(interaction), upload_id)
        typed, picked = TypedOptions(**upload.options or {}), int(chosen(interaction)[0])
        await self._open_with_file(interaction, typed, upload.lists[picked])
        await self.act(interaction, uploads.discard)

    async def _open_with_file(
        self, interaction: discord.Interaction, typed: TypedOptions, words: WordList
    ) -> None:
        round_ = await self._open(interaction, typed, words)
        cancel = button("Cancel this game", "end", round_.id, style=ButtonStyle.danger)
        shown = await patiently(interaction, off_loop(preview, words, not typed.layout), new=False)
        await update(interaction, replace(shown, controls=[cancel]))
        await self._show_lobby(interaction, round_, typed)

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
        words = await self.db.read(saving.tagged_words, interaction.guild_id or 0, tag)
        round_ = await self._open(interaction, TypedOptions(caller=caller), words)
        await self._show_lobby(interaction, round_)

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

    async def _open(
        self, interaction: discord.Interaction, typed: TypedOptions, words: WordList | None = None
    ) -> Round:
        if words:
            typed = replace(typed, phrases=words.phrases, free=words.free)
        if not interaction.app_permissions.send_tts_messages:
            typed = replace(typed, tts=False)
        guild_name = interaction.guild.name if interaction.guild else ""
        with self.posting(interaction):
            return await self.act(interaction, opening.open_lobby, guild_name, typed)

    async def _show_lobby(
        self, interaction: discord.Interaction, round_: Round, typed: TypedOptions | None = None
    ) -> None:
        lobby = await self.db.read(seating.lobby, round_.id)
        assert lobby is not None
        self.apologies.heard_from(interaction, round_)
        if message_id := await reply(interaction, lobby_screen(lobby), private=False):
            await self.db.write(
                outbox.posted, round_.id, seating.LOBBY_POST, message_id, self.clock.now()
            )
        if typed and typed.tts and not round_.options.tts:
            await reply(interaction, "Calls will be silent: I lack **Send TTS Messages** here.")
