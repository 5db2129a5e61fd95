"""The buttons that a player must always be able to reach in the channel."""

from discord import ButtonStyle

from bot.language import _
from bot.rules.bingo.options import Caller, Daub
from bot.rules.bingo.round import Round
from bot.ui.screen import Control, button


def playing_controls(round_: Round) -> list[Control]:
    controls = [
        button(_("BINGO!"), "claim", round_.id, style=ButtonStyle.success),
        button(_("My card"), "card", round_.id, style=ButtonStyle.primary),
        button(_("Board"), "board", round_.id),
    ]
    if round_.options.caller is Caller.HOST:
        controls.append(button(_("Call…"), "panel", round_.id))
    return controls


def quiet_controls(round_: Round) -> list[Control]:
    """For a post that is not a call. Where the bot calls, its latest is never far above."""
    return [] if round_.options.bot_calls or round_.over else playing_controls(round_)


def reject_button(round_: Round, user_id: int, stage: int) -> Control:
    return button(_("Reject"), "reject", round_.id, user_id, stage, style=ButtonStyle.danger)


def auto_daub_controls(round_: Round, on: bool = False) -> list[Control]:
    """For a player's own private replies. `on` is how they have it now."""
    if round_.over or round_.options.daub is Daub.AUTO or not round_.options.allows_auto_daub:
        return []
    return [
        button(_("Stop auto daub") if on else _("Auto daub"), "auto-daub", round_.id, int(not on))
    ]
