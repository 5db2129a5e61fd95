"""Read a play's result as its player would."""

import re


def net_of(text):
    """Return the chips won or lost, or None if this is no result."""
    if found := re.search(r"Net \*\*(.*?)\*\*", text) or re.search(r"\*\*wins (\d+)\*\*", text):
        return int(found[1])
    lost = re.search(r"❌ (\d+) on ", text)
    return -int(lost[1]) if lost else None
