"""The private panel behind a lobby's Options button: the common choices, with no typing."""

from bot.reading.patterns import Drawn, patterns_for
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.options import Claiming, Daub
from bot.rules.bingo.round import Round
from bot.rules.text import count
from bot.ui.screen import Screen, custom_id, menu

_PACES = (3, 5, 8, 12, 20, 30, 60)
_STAGES = ("line, full house", "line, two lines, full house")
_MOST_OPTIONS = 25
# By a menu's value: who daubs and who claims.
WAYS = {
    "manual": (Daub.MANUAL, Claiming.MANUAL, "Players daub and claim"),
    "strict": (Daub.STRICT, Claiming.MANUAL, "Only daubed cells count"),
    "auto": (Daub.AUTO, Claiming.MANUAL, "The bot daubs, and players claim"),
    "raffle": (Daub.AUTO, Claiming.AUTO, "The bot daubs and claims"),
}


def options_screen(round_: Round, drawn: Drawn, note: str = "") -> Screen:
    options, layout = round_.options, round_.options.layout
    patterns = [
        *((s, s, "") for s in _STAGES),
        *((p.name, p.name, p.about) for p in patterns_for(layout, drawn)),
    ]
    way = next(
        (text for *both, text in WAYS.values() if both == [options.daub, options.claim]),
        "The bot claims",
    )
    menus = {
        "layout": (
            f"Card: {layout.name}",
            [(n, n, f"{each.balls} balls") for n, each in LAYOUTS.items()],
        ),
        "pattern": (
            f"To win: {', '.join(s.name for s in options.stages)}",
            patterns[:_MOST_OPTIONS],
        ),
        "pace": (
            f"A call every {round_.pace} s",
            [(str(n), f"Every {n} seconds", "") for n in _PACES],
        ),
        "cards": (
            f"{count(options.cards, 'card')} each",
            [(str(n), f"{count(n, 'card')} each", "") for n in range(1, layout.most_cards + 1)],
        ),
        "way": (way, [(value, text, "") for value, (*_, text) in WAYS.items()]),
    }
    controls = [
        menu(custom_id("option", round_.id, name), now, choices)
        for name, (now, choices) in menus.items()
    ]
    return Screen(
        f"{note or 'Pick to change the lobby.'}\n-# `/hall edit` has every option.", controls
    )
