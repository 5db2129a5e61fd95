"""The buttons that a player must always be able to reach in the channel."""

from discord import ButtonStyle

from bot.language import _, ngettext
from bot.rules.bingo.options import Daub
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member, Win
from bot.ui.screen import Control, button


def my_card_button(round_: Round) -> Control:
    return button(_("My card"), "card", round_.id, style=ButtonStyle.primary)


def host_button(round_: Round) -> Control:
    return button(_("Host"), "host", round_.id)


def call_button(round_: Round) -> Control:
    return button(_("Call…"), "panel", round_.id)


def extend_button(round_: Round) -> Control:
    return button(_("Extend"), "extend", round_.id)


def playing_controls(round_: Round) -> list[Control]:
    """Return three buttons. A phone's row holds four, which leaves a post room for its own."""
    return [
        button(_("BINGO!"), "claim", round_.id, style=ButtonStyle.success),
        my_card_button(round_),
        button(_("Board"), "board", round_.id),
    ]


def quiet_controls(round_: Round) -> list[Control]:
    """Return the controls for a post that is not a call. The bot's last call is near it."""
    return [] if round_.options.bot_calls or round_.over else playing_controls(round_)


def join_button(round_: Round) -> Control:
    """Make a Join button. It charges only the buy-in that it carries, which its message shows."""
    return button(_("Join"), "join", round_.id, round_.options.buyin, style=ButtonStyle.success)


def join_terms(round_: Round) -> str:
    if not round_.options.buyin:
        return _("Press **Join** and I will send your card by DM.")
    return ngettext(
        "**Join** costs {n} chip and sends your card by DM.",
        "**Join** costs {n} chips and sends your card by DM.",
        round_.options.buyin,
    )


def reject_button(round_: Round, win: Win) -> Control:
    who = win.who
    action, whose = (
        ("reject", who.user_id) if isinstance(who, Member) else ("reject-paper", who.number)
    )
    return button(_("Reject"), action, round_.id, whose, win.stage, style=ButtonStyle.danger)


def auto_daub_controls(round_: Round, on: bool = False) -> list[Control]:
    """Return the controls for a player's private replies. `on` is their auto-daub setting."""
    if round_.over or round_.options.daub is Daub.AUTO or not round_.options.allows_auto_daub:
        return []
    return [
        button(_("Stop auto daub") if on else _("Auto daub"), "auto-daub", round_.id, int(not on))
    ]
