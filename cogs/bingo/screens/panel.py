"""The private panel from which a host calls phrases without typing."""

from bot.language import _, ngettext
from bot.rules.bingo.round import Round
from bot.rules.text import emoji_named, shorten, without_accents
from bot.ui.screen import MENU_LENGTH, Control, Screen, button, custom_id, menu
from bot.ui.text import lines

_MENUS_PER_PAGE = 4


def panel_screen(round_: Round, page: int = 0, note: str = "", *, reports: bool = False) -> Screen:
    """Draw the panel. A player who `reports` phrases, rather than calling them, has no Undo."""
    names = {
        ball: emoji_named(round_.options.label(ball))
        for ball in round_.calls.uncalled(round_.options)
    }
    balls = sorted(names, key=lambda ball: without_accents(names[ball]))
    groups = [balls[start : start + MENU_LENGTH] for start in range(0, len(balls), MENU_LENGTH)]
    pages = max(-(-len(groups) // _MENUS_PER_PAGE), 1)
    page = min(page, pages - 1)
    controls: list[Control] = [
        menu(
            custom_id("panel-call", round_.id, page, number),
            _(
                "{first} to {last}",
                first=shorten(names[group[0]], 20),
                last=shorten(names[group[-1]], 20),
            ),
            [(ball, names[ball], "") for ball in group],
        )
        for number, group in enumerate(groups[page * _MENUS_PER_PAGE :][:_MENUS_PER_PAGE])
    ]
    if not reports:
        controls.append(
            button(_("Undo"), "panel-undo", round_.id, page, disabled=not round_.undoable)
        )
    if pages > 1:
        controls.append(
            button(
                _("More") + f" ({page + 1}/{pages})", "panel-page", round_.id, (page + 1) % pages
            )
        )
    return Screen(
        lines(
            note,
            _("Pick a phrase to report it.")
            if reports
            else ngettext(
                "Pick a phrase to call it. {n} phrase to go.",
                "Pick a phrase to call it. {n} phrases to go.",
                len(balls),
            ),
        ),
        controls,
    )
