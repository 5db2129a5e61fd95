"""`/hall`: opening a game and running it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.client import HallBot
from bot.rules.errors import RuleError
from bot.rules.patterns import PATTERNS
from bot.services import shelf
from bot.services.hall import clockwork, host, opening, seating
from bot.services.hall import round as stored
from bot.services.hall.opening import Wishes
from bot.services.hall.round import Round
from bot.services.house import MAX_PACE, MIN_PACE
from bot.ui.cog import HallCog, action, answered, request_of
from bot.ui.screen import button, reply, suggest
from bot.ui.table import suggest_stakes
from cogs.bingo import words as word_lists
from cogs.bingo.card_screen import label
from cogs.bingo.channel_screens import board_screen, lobby_screen
from cogs.bingo.floor import Floor
from cogs.bingo.saved import suggest_saved

Pace = Range[int, MIN_PACE, MAX_PACE]


def _check_can_post(interaction: discord.Interaction) -> None:
    """Commands work even where the bot cannot post, and timed calls would not."""
    needed = {"view_channel": "View Channel", "attach_files": "Attach Files"}
    if isinstance(interaction.channel, discord.Thread):
        needed["send_messages_in_threads"] = "Send Messages in Threads"
        if interaction.channel.locked:
            needed["manage_threads"] = "Manage Threads"
    else:
        needed["send_messages"] = "Send Messages"
    missing = [
        name for flag, name in needed.items() if not getattr(interaction.app_permissions, flag)
    ]
    if missing:
        raise RuleError(
            f"I cannot run a game here without **{'** and **'.join(missing)}**. Ask an admin to "
            "give me that in this channel, or try another one."
        )


class Hosting(HallCog):
    hall = app_commands.Group(
        name="hall",
        description="Host a game of bingo",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    def __init__(self, bot: HallBot, floor: Floor) -> None:
        super().__init__(bot)
        self._floor = floor

    @hall.command(description="Open a bingo lobby in this channel")
    @app_commands.describe(
        pattern="What wins: line unless you say. Several make stages: line, x, blackout",
        pace="Seconds between calls, 3 to 120. Usually 8",
        cards="Cards for each player, 1 to 4",
        daub="manual: players daub. strict: only daubed cells count. auto: the bot daubs",
        history="False shows only the current call, for a game of attention",
        words="Play with words: a .txt or .csv file of 24 to 500 phrases",
        saved="Play with a word list saved by /words",
        caller="Who calls the phrases in word bingo",
        buyin="Chips that each player pays into the pot",
        tts="Read the calls aloud",
    )
    @app_commands.rename(saved="list")
    @app_commands.autocomplete(buyin=suggest_stakes)
    @answered
    async def open(
        self,
        interaction: discord.Interaction,
        pattern: str = "line",
        pace: Pace | None = None,
        cards: Range[int, 1, opening.MAX_CARDS] = 1,
        daub: Literal["manual", "strict", "auto"] = "manual",
        history: bool = True,
        words: discord.Attachment | None = None,
        saved: str | None = None,
        caller: Literal["bot", "host"] = "bot",
        buyin: str | None = None,
        tts: bool = False,
    ) -> None:
        _check_can_post(interaction)
        if words and saved:
            raise RuleError("Give either a file in `words` or a saved `list`, not both.")
        phrases: Sequence[str] = ()
        read = await word_lists.download(interaction, words) if words else None
        if read:
            phrases = read.phrases
        elif saved is not None:
            phrases = await self.db.read(shelf.phrases, interaction.guild_id or 0, saved)
        spoken = tts and interaction.app_permissions.send_tts_messages
        wishes = Wishes(
            pattern, pace, cards, daub, history, phrases, caller == "host", buyin, spoken
        )
        round_ = await self._open(interaction, wishes)
        if read:
            cancel = button("Cancel this game", "end", round_.id, style=ButtonStyle.danger)
            preview = replace(word_lists.preview(read), controls=[cancel])
            await interaction.edit_original_response(**preview.to_edit())
        await self._show_lobby(interaction, round_)
        if tts and not spoken:
            await reply(interaction, "Calls will be silent: I lack **Send TTS Messages** here.")

    @open.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        saved = await self.db.read(shelf.names, interaction.guild_id or 0, shelf.PATTERN)
        names = [pattern.name for pattern in PATTERNS]
        return suggest(
            typed, [*names, *saved, *([] if "," in typed else ["line, x, blackout"])], several=True
        )

    @open.autocomplete("saved")
    async def _lists(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_saved(self.db, interaction, shelf.WORDS, typed)

    @action("open")
    async def open_plain(self, interaction: discord.Interaction) -> None:
        _check_can_post(interaction)
        await self._show_lobby(interaction, await self._open(interaction, Wishes()))

    @action("open-words")
    async def open_words(self, interaction: discord.Interaction, caller: str, tag: str) -> None:
        _check_can_post(interaction)
        phrases = await self.db.read(shelf.tagged_phrases, interaction.guild_id or 0, tag)
        wishes = Wishes(phrases=phrases, host_calls=caller == "host")
        await self._show_lobby(interaction, await self._open(interaction, wishes))

    @action("next-round")
    async def next_round(self, interaction: discord.Interaction, round_id: int) -> None:
        _check_can_post(interaction)
        round_ = await self.act(interaction, opening.next_round, round_id)
        self._floor.caller.poke()
        self.tasks.start(self._floor.dealer.deal_owed(round_.id))
        await self._show_lobby(interaction, round_)

    async def _open(self, interaction: discord.Interaction, wishes: Wishes) -> Round:
        guild_name = interaction.guild.name if interaction.guild else ""
        round_ = await self.act(interaction, opening.open_lobby, guild_name, wishes)
        self._floor.caller.poke()
        return round_

    async def _show_lobby(self, interaction: discord.Interaction, round_: Round) -> None:
        lobby = await self.db.read(seating.lobby, round_.id)
        assert lobby is not None
        if message_id := await reply(interaction, lobby_screen(lobby), private=False):
            await self.db.write(
                clockwork.posted, round_.id, clockwork.LOBBY_POST, message_id, self.clock.now()
            )

    async def _done(
        self, interaction: discord.Interaction, round_: Round, text: str, *, private: bool = True
    ) -> None:
        try:
            await reply(interaction, text, private=private)
        finally:
            self._floor.changed(round_.id)

    @hall.command(description="Start the calls")
    @answered
    async def start(self, interaction: discord.Interaction) -> None:
        await self.press_start(interaction, None)

    @action("start")
    async def press_start(self, interaction: discord.Interaction, round_id: int | None) -> None:
        round_ = await self.act(interaction, host.start, round_id)
        if round_.options.host_calls:
            text = "Eyes down! The host calls each phrase as it happens, with `/hall call`."
            self._floor.refresh_cards(round_.id)
            await self._done(interaction, round_, text, private=False)
        else:
            await self._done(interaction, round_, "Eyes down! `/hall pause` stops the calls.")

    @hall.command(description="Pause the calls")
    @answered
    async def pause(self, interaction: discord.Interaction) -> None:
        round_ = await self.act(interaction, host.pause)
        text = "⏸️ Paused. `/hall resume` goes on; after 30 idle minutes the game closes."
        await self._done(interaction, round_, text, private=False)

    @hall.command(description="Go on after a pause")
    @answered
    async def resume(self, interaction: discord.Interaction) -> None:
        round_ = await self.act(interaction, host.resume)
        await self._done(interaction, round_, "▶️ Resumed. Eyes down!", private=False)

    @hall.command(name="next", description="Make the next call now")
    @answered
    async def next_call(self, interaction: discord.Interaction) -> None:
        await self._done(interaction, await self.act(interaction, host.call), "Called.")

    @hall.command(description="Change the time between calls")
    @app_commands.describe(seconds="3 to 120. Leave it out to see the pace")
    @answered
    async def pace(self, interaction: discord.Interaction, seconds: Pace | None = None) -> None:
        if seconds is None:
            text = f"A call comes every {(await self._here(interaction)).pace} seconds."
            await reply(interaction, f"{text} Change that with `/hall pace seconds: 5`.")
            return
        round_ = await self.act(interaction, host.set_pace, seconds)
        await self._done(
            interaction, round_, f"A call now comes every {seconds} seconds.", private=False
        )

    @hall.command(description="Call a phrase, in a word game that the host calls")
    @app_commands.describe(phrase="What just happened")
    @answered
    async def call(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        if phrase is None:
            raise RuleError("Say which: `/hall call phrase:` suggests them as you type.")
        round_ = await self.act(interaction, host.call, phrase)
        text = (
            f"Called **{label(round_, round_.called[-1])}**. A mistake? `/hall undo` takes it back."
        )
        await self._done(interaction, round_, text)

    @hall.command(description="Take back a phrase that was called by mistake")
    @app_commands.describe(phrase="Which one. The latest unless you say")
    @answered
    async def undo(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        await self._done(interaction, await self.act(interaction, host.undo, phrase), "Taken back.")

    @call.autocomplete("phrase")
    async def _uncalled(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(host.phrases, request_of(interaction), called=False)
        )

    @undo.autocomplete("phrase")
    async def _called(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggest(
            typed, await self.db.read(host.phrases, request_of(interaction), called=True)
        )

    @hall.command(description="End the game")
    @answered
    async def end(self, interaction: discord.Interaction) -> None:
        await self.press_end(interaction, None)

    @action("end")
    async def press_end(self, interaction: discord.Interaction, round_id: int | None) -> None:
        round_ = await self.act(interaction, host.end, round_id)
        text = "The game is over." if round_.over else "The game will end once claims have closed."
        await self._done(interaction, round_, text)

    @hall.command(description="See everything that has been called")
    @answered
    async def board(self, interaction: discord.Interaction) -> None:
        await reply(interaction, board_screen(await self._here(interaction)))

    async def _here(self, interaction: discord.Interaction) -> Round:
        round_id = await self.db.read(stored.in_channel, interaction.channel_id or 0)
        return await self.db.read(stored.live, round_id)
