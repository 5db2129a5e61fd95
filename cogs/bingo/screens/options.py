"""The private panel behind a lobby's Options button: the common choices, with no typing."""

from bot.language import _, ngettext, say
from bot.reading.patterns import Drawn, patterns_for
from bot.rules.bingo.layouts import LAYOUTS, Layout
from bot.rules.bingo.options import Claiming, Daub, Options
from bot.rules.bingo.round import Round
from bot.rules.message import joined, message, term
from bot.ui.screen import MENU_LENGTH, Screen, custom_id, menu
from bot.ui.text import lines

_PACES = (3, 5, 8, 12, 20, 30, 60)
STAGES = (("line", "full house"), ("line", "two lines", "full house"))
# By a menu's value: who daubs and who claims.
WAYS = {
    "manual": (Daub.MANUAL, Claiming.MANUAL, message("Players daub and claim")),
    "strict": (Daub.STRICT, Claiming.MANUAL, message("Only daubed cells count")),
    "auto": (Daub.AUTO, Claiming.MANUAL, message("The bot daubs, and players claim")),
    "raffle": (Daub.AUTO, Claiming.AUTO, message("The bot daubs and claims")),
}


def _fits(layout: Layout, options: Options) -> bool:
    return not options.phrases or (layout.takes_words and layout.squares <= len(options.phrases))


def pace_choices() -> list[tuple[str, str, str]]:
    return [(str(n), _("Every {seconds} seconds", seconds=n), "") for n in _PACES]


def options_screen(round_: Round, drawn: Drawn, note: str = "") -> Screen:
    options, layout = round_.options, round_.options.layout
    patterns = [
        *((", ".join(s), say(joined(term("pattern", name) for name in s)), "") for s in STAGES),
        *((p.name, say(p.title), say(p.description)) for p in patterns_for(layout, drawn)),
    ]
    way = next(
        (text for *both, text in WAYS.values() if both == [options.daub, options.claim]),
        message("The bot claims"),
    )
    menus = {
        "layout": (
            _("Card: {layout}", layout=layout.name),
            [
                (n, n, "" if options.phrases else _("{balls} balls", balls=each.balls))
                for n, each in LAYOUTS.items()
                if _fits(each, options)
            ],
        ),
        "pattern": (
            _("To win: {stages}", stages=joined(s.title for s in options.stages)),
            patterns[:MENU_LENGTH],
        ),
        "pace": (
            _("A call every {pace} s", pace=round_.pace),
            pace_choices(),
        ),
        "cards": (
            ngettext("{n} card each", "{n} cards each", options.cards),
            [
                (str(n), ngettext("{n} card each", "{n} cards each", n), "")
                for n in range(1, layout.most_cards + 1)
            ],
        ),
        "way": (say(way), [(value, say(text), "") for value, (*_, text) in WAYS.items()]),
    }
    if not options.bot_calls:
        del menus["pace"]
    if options.on_honour:
        del menus["way"]
    controls = [
        menu(custom_id("option", round_.id, name), now, choices)
        for name, (now, choices) in menus.items()
    ]
    return Screen(
        lines(note or _("Pick to change the lobby."), _("-# `/hall edit` has every option.")),
        controls,
    )
