"""The private panel behind the Host button. It offers only what can be done now."""

import discord
from discord import ButtonStyle

from bot.language import _
from bot.rules.bingo.round import Phase, Round
from bot.ui.screen import Control, Screen, button, custom_id, menu
from cogs.bingo.screens.controls import call_button, extend_button
from cogs.bingo.screens.options import pace_choices

_ROW_LENGTH = 3  # more would wrap on a phone


def _calling(round_: Round) -> list[Control]:
    if not round_.started:
        return [button(_("Start"), "host-start", round_.id, style=ButtonStyle.primary)]
    if round_.claims_open or round_.phase is Phase.LAST_CALL:
        return []
    controls = [
        button(_("Resume"), "host-resume", round_.id, style=ButtonStyle.primary)
        if round_.paused
        else button(_("Pause"), "host-pause", round_.id, style=ButtonStyle.primary)
    ]
    if round_.options.bot_calls:
        controls.append(button(_("Call now"), "host-next", round_.id))
    if round_.options.calls_are_chosen:
        controls.append(call_button(round_))
    return controls


def host_screen(round_: Round, note: str = "") -> Screen:
    if round_.over:
        return Screen(_("The game is over."))
    controls = _calling(round_)
    if round_.started:
        controls.append(button(_("Check…"), "host-pick", round_.id, "check"))
    if round_.started and round_.ends_at:
        controls.append(extend_button(round_))
    controls += [
        button(_("Plan"), "plan", round_.id),
        button(_("Kick…"), "host-pick", round_.id, "kick"),
        button(_("End…"), "host-end", round_.id, style=ButtonStyle.danger),
    ]
    if round_.options.bot_calls:
        now = _("A call every {pace} s", pace=round_.pace)
        controls.append(menu(custom_id("host-pace", round_.id), now, pace_choices()))
    return Screen(note or _("The host's controls"), controls, row_length=_ROW_LENGTH)


def _back(round_: Round) -> Control:
    return button(_("Back"), "host-back", round_.id)


def whom_screen(round_: Round, purpose: str) -> Screen:
    questions = {
        "check": _("Whose card do you want to check?"),
        "kick": _("Who should be unseated for the night?"),
    }
    people: Control = discord.ui.UserSelect(custom_id=custom_id(f"host-{purpose}", round_.id))
    return Screen(questions[purpose], [people, _back(round_)])


def end_screen(round_: Round) -> Screen:
    end = button(_("End the game"), "end", round_.id, style=ButtonStyle.danger)
    return Screen(_("End this game for everyone?"), [end, _back(round_)])
