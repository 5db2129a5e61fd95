"""Patterns and stages, as people type them."""

import re
from collections.abc import Mapping, Sequence

from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.patterns import Pattern
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote

MAX_STAGES = 5
BETWEEN_STAGES = re.compile(r"[,;]|\bthen\b")

Drawn = Mapping[Layout, Sequence[Pattern]]  # a server's own patterns

_OTHER_NAMES = {
    "oneline": "line",
    "fourcorners": "corners",
    "4corners": "corners",
    "frame": "box",
    "fullhouse": "blackout",
    "coverall": "blackout",
    "2lines": "twolines",
    "+": "plus",
    "stamp": "postagestamp",
    **{f"letter{letter}": letter for letter in "xtlhz"},
}


def pattern_key(name: str) -> str:
    """The same for every spelling of one pattern's name. Saved patterns are stored under it."""
    key = re.sub(r"[-_]", "", fold(name))
    return _OTHER_NAMES.get(key, key)


def patterns_for(layout: Layout, drawn: Drawn | None = None) -> list[Pattern]:
    return [*layout.patterns, *(drawn or {}).get(layout, ())]


def find_pattern(name: str, layout: Layout, drawn: Drawn | None = None) -> Pattern:
    key = pattern_key(name)
    for pattern in patterns_for(layout, drawn):
        if pattern_key(pattern.name) == key:
            return pattern
    names = ", ".join(f"`{pattern.name}`" for pattern in layout.patterns)
    raise RuleError(f"There is no pattern called {quote(name)}. Try one of {names}.")


def parse_stages(text: str, layout: Layout, drawn: Drawn | None = None) -> tuple[Pattern, ...]:
    """'line, x, blackout' is three stages on the same cards."""
    names = [name for name in BETWEEN_STAGES.split(text) if name.strip()]
    if not 1 <= len(names) <= MAX_STAGES:
        raise RuleError(f"A game has 1 to {MAX_STAGES} patterns, such as `line, blackout`.")
    return tuple(find_pattern(name, layout, drawn) for name in names)
