"""Patterns and stages, as people type them."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.rules.bingo.layouts import LAYOUTS, Layout
from bot.rules.bingo.patterns import Pattern, pairs_of
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote

MAX_STAGES = 5
_MOST_NAMED = 50  # which fit in one message
BETWEEN_STAGES = re.compile(r"[,;]|\bthen\b", re.IGNORECASE)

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


def _named(name: str, layout: Layout, drawn: Drawn | None) -> Pattern | None:
    key = pattern_key(name)
    return next((p for p in patterns_for(layout, drawn) if pattern_key(p.name) == key), None)


def find_pattern(name: str, layout: Layout, drawn: Drawn | None = None) -> Pattern:
    if pattern := _named(name, layout, drawn):
        return pattern
    problem = f"There is no pattern called {quote(name)}."
    if homes := [other.name for other in LAYOUTS.values() if _named(name, other, drawn)]:
        problem = (
            f"{quote(name)} does not fit a {layout.name} card: it is for {' or '.join(homes)}."
        )
    names = [quote(pattern.name) for pattern in patterns_for(layout, drawn)[:_MOST_NAMED]]
    raise RuleError(f"{problem} Try one of {', '.join(names)}.")


def _check_order(stages: Sequence[Pattern], layout: Layout) -> None:
    """A stage may not ask for less of the same thing: fewer lines, or part of a full card."""
    line, full = layout.patterns[0], (1 << layout.cells) - 1
    for earlier, later in combinations(stages, 2):
        house = earlier.shapes[0] | layout.free_mask == full
        if house or later == earlier or (later == line and earlier.shapes == pairs_of(line.shapes)):
            easiest_first = sorted(set(stages), key=lambda p: (p.shapes[0].bit_count(), p.name))
            raise RuleError(
                f"Whoever wins {quote(earlier.name)} has {quote(later.name)} already, so that "
                f"cannot come after it. Try `{', '.join(p.name for p in easiest_first)}`."
            )


def parse_stages(text: str, layout: Layout, drawn: Drawn | None = None) -> tuple[Pattern, ...]:
    """'line, x, blackout' is three stages on the same cards."""
    # A server's own pattern may have a 'Then' in its name.
    whole = _named(text, layout, drawn)
    names = [text] if whole else [name for name in BETWEEN_STAGES.split(text) if name.strip()]
    if not 1 <= len(names) <= MAX_STAGES:
        raise RuleError(f"A game has 1 to {MAX_STAGES} patterns, such as `line, blackout`.")
    stages = tuple(find_pattern(name, layout, drawn) for name in names)
    _check_order(stages, layout)
    return stages
