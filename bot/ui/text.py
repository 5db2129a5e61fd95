"""Making other people's text show as they typed it."""

import re
from collections.abc import Sequence
from math import ceil

from bot.rules.text import tidy

# discord.utils.escape_markdown misses lists, links after the first, and everything in <>.
_MARKUP = re.compile(r"[\\*_~|`<>\[\]@#]|:(?=\S)|^[-+]|(?<=\d)[.)](?= )")


def plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", tidy(text))


def some_of(items: Sequence[str], room: int, separator: str = ", ") -> str:
    """As many items as fit in `room` characters, and then how many more there are."""
    shown: list[str] = []
    for item in items:
        room -= len(item) + len(separator)
        if room < 0:
            return separator.join([*shown, f"and {len(items) - len(shown):,} more"])
        shown.append(item)
    return separator.join(shown)


def signed(chips: int) -> str:
    return f"{chips:+,}" if chips else "0"


def from_now(moment: float) -> str:
    """Discord shows this as 'in 20 seconds', and keeps it up to date."""
    return f"<t:{ceil(moment)}:R>"


def lines(*texts: str) -> str:
    """One on each line, leaving out the empty ones."""
    return "\n".join(text for text in texts if text)


def mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
