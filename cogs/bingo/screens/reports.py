"""A report in the channel, and the answer to whoever makes or backs one."""

from discord import ButtonStyle

from bot.language import _
from bot.services.bingo.report_posts import Shown
from bot.services.bingo.reporting import Seen
from bot.ui.screen import Screen, button
from bot.ui.text import plain
from cogs.bingo.screens.card import label


def report_screen(shown: Shown) -> Screen:
    round_, report, name, needed = shown
    who, call = plain(name) or _("Someone"), label(round_, report.ball)
    saw_it = _("Saw it") + f" {min(len(report.witnesses), needed)}/{needed}"
    return Screen(
        _("👀 {name} saw **{call}**", name=who, call=call),
        [
            button(
                saw_it, "saw-it", round_.id, report.number, report.ball, style=ButtonStyle.primary
            ),
            button(_("Dismiss"), "dismiss-report", round_.id, report.number),
        ],
    )


def seen_text(seen: Seen) -> str:
    call = label(seen.round, seen.ball)
    if seen.ball in seen.round.called:
        return _("**{call}** has been called.", call=call)
    count = f"{min(seen.witnesses, seen.needed)}/{seen.needed}"
    return _("You saw **{call}**: {count}.", call=call, count=count)
