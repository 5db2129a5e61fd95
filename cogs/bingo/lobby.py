"""`/hall open`, `/hall edit` and `/hall plan`."""

from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any, Literal

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.language import _, say
from bot.reading.patterns import MAX_LENGTH, patterns_for, write_round
from bot.reading.phrases import WordList
from bot.rules.bingo.events import Edited
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS
from bot.rules.bingo.options import Caller
from bot.rules.bingo.plan import Ties
from bot.rules.bingo.round import Change
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark, term
from bot.services import drafts, list_drafts, suggestions
from bot.services import saved as saving
from bot.services.bingo import hosting, lobby, lookup
from bot.services.bingo.lobby import TypedPlan
from bot.services.bingo.options import MAX_TEXT_LENGTH, TypedOptions, says_none
from bot.services.list_drafts import ListDraft, Preview
from bot.ui.casino import suggest_stakes
from bot.ui.cog import action, answered
from bot.ui.drawing import off_loop
from bot.ui.options import layout_choices, suggest_lengths, suggest_starts
from bot.ui.places import try_the_place
from bot.ui.requests import request_of
from bot.ui.screen import (
    Screen,
    answers,
    ask,
    button,
    chosen,
    custom_id,
    deferred,
    field,
    reply,
    suggest,
    update,
)
from bot.ui.syncing import choice
from bot.ui.text import lines
from cogs.bingo import roles
from cogs.bingo import words as word_lists
from cogs.bingo.hall import HallCog, Pace
from cogs.bingo.screens.lobby import (
    STAGES,
    WAYS,
    conditions,
    options_screen,
    prizes,
    programme_text,
)
from cogs.bingo.screens.words import card_note, preview, to_copy, which_list
from cogs.bingo.voice import voice_screen, why_not
from cogs.bingo.words import suggest_saved
from data.saved import SavedKind

# `/hall open` and `/hall edit` take the same options.

_MAX_CARDS = max(layout.most_cards for layout in LAYOUTS.values())
Text = Range[str, 1, MAX_TEXT_LENGTH]


def _changed(change: Change) -> str:
    spoilt = any(edit.spoils_paper for edit in change.every(Edited))
    warning = _("⚠️ The cards that were printed no longer fit. `/hall print` makes new ones.")
    return lines(_("The lobby is changed."), warning if spoilt else "")


def _why_no_tts(interaction: discord.Interaction) -> str:
    if not interaction.permissions.send_tts_messages:
        return _("Calls will be silent: you lack **Send TTS Messages** here.")
    if not interaction.app_permissions.send_tts_messages:
        return _("Calls will be silent: I lack **Send TTS Messages** here.")
    return ""


class Lobbies(HallCog):
    @app_commands.command(description=mark("Open a bingo lobby in this channel"))
    @app_commands.describe(
        pattern=mark("What wins: usually a line. Several make stages: line, x, blackout"),
        pace=mark("Seconds between calls, 3 to 120. Usually 8"),
        cards=mark("Cards for each player, 1 to 4, or up to 6 tickets in 90-ball"),
        daub=mark("manual: players daub. strict: only daubed cells count. auto: the bot daubs"),
        history=mark("False shows only the current call, for a game of attention"),
        words=mark("Play with words: a text file or a spreadsheet of 9 to 500 phrases"),
        saved=mark("Play with a word list saved by /words"),
        caller=mark(
            "Who calls in word bingo. crowd: all together. players: each marks what they see"
        ),
        buyin=mark("Chips that each player pays into the pot"),
        tts=mark("Read the calls aloud"),
        layout=mark("The card: 5x5 unless you say. 4x4 and 3x3 are quick, and 90-ball has tickets"),
        lasts=mark("How long a word game stays open, such as 90 min, 3 days or 2w"),
        winners=mark("everyone: play on after the win, for places"),
        title=mark("A name for the night"),
        prize=mark("What the winner gets, in your own words"),
        starts=mark("Start by itself, such as in 20 min, or at 19:30 or 7:30pm"),
        claim=mark("auto: the bot claims for every completed card"),
        voice=mark("A voice channel in which I speak the calls, in English"),
    )
    @layout_choices
    @app_commands.rename(saved="list")
    @app_commands.autocomplete(
        buyin=suggest_stakes,
        starts=suggest_starts(planned=lobby.planned_start),
        lasts=suggest_lengths(),
    )
    @answered
    async def open(
        self,
        interaction: discord.Interaction,
        title: Text | None = None,
        prize: Text | None = None,
        starts: str | None = None,
        pattern: str | None = None,
        saved: str | None = None,
        words: discord.Attachment | None = None,
        layout: str | None = None,
        pace: Pace | None = None,
        cards: Range[int, 1, _MAX_CARDS] | None = None,
        caller: Literal["bot", "host", "players", "crowd"] | None = None,
        lasts: str | None = None,
        winners: Literal["first", "everyone"] | None = None,
        buyin: str | None = None,
        daub: Literal["manual", "strict", "auto"] | None = None,
        claim: Literal["manual", "auto"] | None = None,
        voice: discord.VoiceChannel | None = None,
        tts: bool | None = None,
        history: bool | None = None,
    ) -> None:
        no_voice = why_not(interaction, voice) if voice else None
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
            title=title,
            prize=prize,
            starts=starts,
            claim=claim,
            voice=voice.id if voice and not no_voice else None,
        )
        editing = interaction.command is not None and interaction.command.name == "edit"
        if words and saved:
            raise RuleError("Give either a file in `words` or a saved `list`, not both.")
        only_lasts = editing and typed == TypedOptions(lasts=lasts) and not (words or saved)
        if lasts and only_lasts and await self._extended(interaction, lasts):
            return
        if editing and typed == TypedOptions() and not words and saved is None:
            if no_voice:
                raise RuleError(no_voice)
            await self.options(interaction, None)
            return
        if not editing:
            await try_the_place(self.bot, interaction, self.tasks)
        if words:
            await self._with_file(interaction, typed, words, editing)
        elif editing and saved is not None and says_none(saved):
            await self._apply(
                interaction, replace(typed, caller=Caller.BOT, lasts="0"), WordList(), editing
            )
        elif saved is not None:
            listed = await self.db.read(saving.words, request_of(interaction), saved)
            await self._apply(interaction, replace(typed, list_name=listed.name), listed, editing)
            if note := "" if layout else card_note(len(listed.phrases)):
                await reply(interaction, note)
        else:
            await self._apply(interaction, typed, None, editing)
        if no_voice:
            await reply(interaction, say(no_voice))

    edit = app_commands.command(
        name="edit", description=mark("Change the lobby. none takes an option away")
    )(open.callback)

    @edit.autocomplete("pattern")
    @open.autocomplete("pattern")
    async def _patterns(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        layout = CLASSIC
        if interaction.command and interaction.command.name == "edit":
            with suppress(RuleError):
                layout = (
                    await self.db.read(lookup.here, interaction.channel_id or 0)
                ).options.layout
        layout = LAYOUTS.get(interaction.namespace.layout, layout)
        drawn = await self.db.read(saving.patterns, interaction.guild_id or 0)
        names = [say(pattern.title) for pattern in patterns_for(layout, drawn)]
        stages = [] if "," in typed else [say(joined(term("pattern", name) for name in STAGES[-1]))]
        return suggest(typed, [*names, *stages], several=True)

    @edit.autocomplete("saved")
    @open.autocomplete("saved")
    async def _lists(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await suggest_saved(self.db, interaction, SavedKind.WORDS, typed)

    async def _with_file(
        self,
        interaction: discord.Interaction,
        typed: TypedOptions,
        file: discord.Attachment,
        editing: bool,
    ) -> None:
        with self.posting(interaction):
            found = await word_lists.download(interaction, file)
        if len(found) == 1:
            await self._apply(interaction, typed, found[0], editing, uploaded=True)
            return
        await self.act(interaction, list_drafts.keep_lists, ListDraft("", found, typed))
        await update(
            interaction, which_list(found, custom_id("open-picked", interaction.id, int(editing)))
        )

    @action("open-picked")
    async def picked(self, interaction: discord.Interaction, upload_id: int, editing: int) -> None:
        upload = await self.db.read(list_drafts.get_lists, request_of(interaction), upload_id)
        typed, words = upload.options or TypedOptions(), upload.lists[int(chosen(interaction)[0])]
        await self._apply(interaction, typed, words, bool(editing), uploaded=True)
        await self.act(interaction, list_drafts.discard_lists, upload_id)

    async def _apply(
        self,
        interaction: discord.Interaction,
        typed: TypedOptions,
        words: WordList | None = None,
        editing: bool = False,
        *,
        uploaded: bool = False,
    ) -> None:
        """Open the lobby, or change it. A list that was just `uploaded` is shown as it was read."""
        if words:
            typed = replace(typed, phrases=words.phrases, free=words.free)
        if silent := _why_no_tts(interaction) if typed.tts else "":
            typed = replace(typed, tts=False)
        note = ""
        if editing:
            change = await self._edit(interaction, typed)
            round_, note = change.round, _changed(change)
            if typed.starts and round_.starts_at:
                note = lines(
                    note, _("It starts on {date}.", date=f"<t:{ceil(round_.starts_at)}:F>")
                )
        else:
            async with self.opening(interaction):
                guild_name = interaction.guild.name if interaction.guild else ""
                round_ = await self.act(interaction, lobby.open_lobby, guild_name, typed)
        if words and uploaded:
            shown = Preview(
                interaction.id,
                words,
                round_id=round_.id,
                layout_given=bool(typed.layout),
                opened=not editing,
            )
            await self.act(interaction, list_drafts.keep_preview, shown)
            await update(
                interaction, await deferred(interaction, off_loop(preview, shown), new=False)
            )
        await (reply(interaction, note) if editing else self.show_lobby(interaction, round_))
        if typed.voice and round_.options.phrases:
            await reply(
                interaction,
                _(
                    "A word game has no voice. `/hall edit tts: True` has Discord read its calls "
                    "aloud."
                ),
            )
        if silent:
            await reply(interaction, silent)

    @action("open-correct")
    async def correct(
        self,
        interaction: discord.Interaction,
        preview_id: int,
        verb: str,
        page: int,
        dropped_page: int,
    ) -> None:
        change = None
        if verb in (list_drafts.REMOVE, list_drafts.PUT_BACK):
            (picked,) = chosen(interaction)
            change = await self.control(
                interaction, list_drafts.correct_lobby, preview_id, verb, picked
            )
        await word_lists.show_again(self.db, interaction, preview_id, verb, page, dropped_page)
        if change and any(edit.spoils_paper for edit in change.every(Edited)):
            await reply(interaction, _changed(change))

    @action("open")
    async def open_plain(self, interaction: discord.Interaction) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        await self._apply(interaction, TypedOptions())

    @action("open-words")
    async def open_words(self, interaction: discord.Interaction, caller: str, tag: str) -> None:
        await try_the_place(self.bot, interaction, self.tasks)
        words = await self.db.read(saving.tagged_words, request_of(interaction), tag)
        await self._apply(interaction, TypedOptions(caller=caller, list_name=words.name), words)

    @action("collect-open")
    async def open_collected(self, interaction: discord.Interaction, collection_id: int) -> None:
        await self.db.read(suggestions.review, request_of(interaction), collection_id)
        await try_the_place(self.bot, interaction, self.tasks)
        async with self.opening(interaction):
            guild_name = interaction.guild.name if interaction.guild else ""
            round_ = await self.act(interaction, suggestions.open_game, collection_id, guild_name)
        await self.show_lobby(interaction, round_)

    @action("options")
    async def options(self, interaction: discord.Interaction, round_id: int | None) -> None:
        request = request_of(interaction)
        round_ = await self.db.read(lobby.editable, request, round_id)
        await reply(
            interaction,
            options_screen(round_, await self.db.read(saving.patterns, round_.guild_id)),
        )
        if round_.options.voice:
            await reply(interaction, voice_screen(round_))

    async def _extended(self, interaction: discord.Interaction, lasts: str) -> bool:
        """Give a game under way a new length. Return False if it is still a lobby."""
        if not (await self.db.read(lookup.here, interaction.channel_id or 0)).started:
            return False
        await self.control(interaction, hosting.extend, None, lasts, in_all=True)
        await reply(interaction, _("The game is extended."))
        return True

    async def _edit(
        self, interaction: discord.Interaction, typed: TypedOptions, round_id: int | None = None
    ) -> Change:
        request = request_of(interaction)
        ahead = await self.db.read(lobby.deal_for_edit, request, typed, round_id)
        return await self.control(interaction, lobby.edit, typed, round_id, ahead)

    @action("voice-off")
    async def voice_off(self, interaction: discord.Interaction, round_id: int) -> None:
        change = await self.control(interaction, lobby.edit, TypedOptions(voice=0), round_id)
        await update(interaction, _changed(change))

    @action("option")
    async def option(self, interaction: discord.Interaction, round_id: int, name: str) -> None:
        (value,) = chosen(interaction)
        given: dict[str, Any] = {name: int(value) if name in ("pace", "cards") else value}
        if name == "way":
            given = {"daub": WAYS[value][0], "claim": WAYS[value][1]}
        change = await self._edit(interaction, TypedOptions(**given), round_id)
        drawn = await self.db.read(saving.patterns, change.round.guild_id)
        await update(interaction, options_screen(change.round, drawn, _changed(change)))


# `/hall plan`: a night's rounds and prizes.


class Planning(HallCog):
    @app_commands.command(description=mark("Set out the night's rounds and prizes"))
    @app_commands.describe(
        rounds=mark("Such as line: A mug; corners; line, blackout: Stickers | A hoodie"),
        role=mark("Only its members may join. @everyone lifts that"),
        winner_role=mark("A role for the winners. @everyone for none"),
        ties=mark("Whether tied winners share a prize, or one is drawn"),
    )
    @app_commands.choices(
        ties=[choice(term("ties", "share"), "share"), choice(term("ties", "draw"), "draw")]
    )
    @answered
    async def plan(
        self,
        interaction: discord.Interaction,
        rounds: app_commands.Range[str, 1, MAX_LENGTH] | None = None,
        role: discord.Role | None = None,
        winner_role: discord.Role | None = None,
        ties: str | None = None,
    ) -> None:
        typed = TypedPlan(
            rounds, _role_id(role), _role_id(winner_role), Ties(ties) if ties else None
        )
        if typed == TypedPlan():
            await self._plan_form(interaction)
        else:
            await self._try_plan(interaction, typed)

    @action("plan")
    async def plan_pressed(self, interaction: discord.Interaction, round_id: int) -> None:
        await self.db.read(lookup.live, round_id)
        await self._plan_form(interaction)

    @action("plan-again")
    async def try_again(self, interaction: discord.Interaction, draft_id: int) -> None:
        await self._plan_form(interaction, draft_id)

    async def _plan_form(self, interaction: discord.Interaction, draft_id: int = 0) -> None:
        request = request_of(interaction)
        round_ = await self.db.read(lobby.night_here, request)
        earlier = await self.db.read(lobby.refused_plan, request, draft_id)
        so_far = "\n".join(map(write_round, lobby.open_to_change(round_) if round_ else ()))
        box = field(
            "rounds",
            _("Rounds to come, one on each line"),
            style=discord.TextStyle.paragraph,
            max_length=MAX_LENGTH,
            placeholder=_("line: A mug\ncorners\nline, blackout: Stickers | A hoodie"),
            default=(earlier.rounds or so_far)[:MAX_LENGTH] or None,
        )
        box.description = _("Everyone in this channel will see the plan.")
        begun = await self.db.read(lobby.last_begun, round_) if round_ else 0
        await ask(interaction, _("Plan the night"), f"planned:{draft_id}:{begun}", box)

    @action("planned")
    async def form_sent(self, interaction: discord.Interaction, draft_id: int, begun: int) -> None:
        rounds, request = answers(interaction)["rounds"], request_of(interaction)
        try:
            earlier = await self.db.read(lobby.refused_plan, request, draft_id)
        except RuleError as error:
            await reply(interaction, Screen(say(error.message), appendix=to_copy(rounds)))
            return
        typed = replace(earlier, rounds=rounds, last_begun=begun)
        await self._try_plan(interaction, typed, draft_id)

    async def _try_plan(
        self, interaction: discord.Interaction, typed: TypedPlan, draft_id: int = 0
    ) -> None:
        try:
            await self._store_plan(interaction, typed)
        except RuleError as error:
            if not typed.rounds:
                raise
            # The form has closed, and nobody wants to type a plan twice on a phone.
            draft_id = draft_id or interaction.id
            await self.act(interaction, drafts.keep, draft_id, typed)
            again = button(_("Edit the plan"), "plan-again", draft_id)
            kept = to_copy(typed.rounds)
            await reply(interaction, Screen(say(error.message), [again], appendix=kept))
        else:
            if draft_id:
                await self.act(interaction, drafts.take, TypedPlan, draft_id)

    async def _store_plan(self, interaction: discord.Interaction, typed: TypedPlan) -> None:
        request, name = request_of(interaction), interaction.guild.name if interaction.guild else ""
        going_on = await self.db.read(lobby.night_here, request)
        warning = roles.check_winner_role(interaction, typed.winner_role_id)
        if going_on:
            holders: set[int] = set()
            if typed.role_id:
                seated = await self.db.read(lobby.waiting_players, going_on)
                asked = roles.holders(interaction.guild, typed.role_id, seated)
                holders = await deferred(interaction, asked, new=True)
            round_, opened = await self.act(interaction, lobby.plan_night, name, typed, holders)
        else:
            async with self.opening(interaction):
                await try_the_place(self.bot, interaction, self.tasks)
                round_, opened = await self.act(interaction, lobby.plan_night, name, typed)
        if opened:
            await self.show_lobby(interaction, round_)
            if warning:
                await reply(interaction, say(warning))
            return
        options = round_.options
        text = lines(
            _("The plan is saved."),
            prizes(options),
            conditions(options),
            say(warning) if warning else "",
        )
        onward = button(_("Next round"), "next-round", round_.id, style=ButtonStyle.primary)
        await reply(
            interaction, Screen(text, [onward] if round_.over else [], [], programme_text(options))
        )


def _role_id(role: discord.Role | None) -> int | None:
    if role is None:
        return None
    return 0 if role.is_default() else role.id
