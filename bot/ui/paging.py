"""Show a list of any length in one message, without leaving anything out."""

from collections.abc import Sequence
from itertools import accumulate

from bot.language import _
from bot.ui.screen import Control, Screen, Upload
from bot.ui.text import lines

_TEXT_LENGTH = 1_800  # of 2,000, since a late answer is sent with a note before it
_APPENDIX_LENGTH = 4_000


def whole_list(
    before: str,
    rows: Sequence[str],
    after: str,
    controls: Sequence[Control],
    uploads: Sequence[Upload] = (),
) -> Screen:
    """Put rows between two texts. Those that do not fit go in the appendix, or else in a file."""
    room = _TEXT_LENGTH - len(before) - len(after)
    fit = sum(length <= room for length in accumulate(len(row) + 1 for row in rows))
    text, rest = lines(before, *rows[:fit], after), lines(*rows[fit:])
    if len(rest) <= _APPENDIX_LENGTH:
        return Screen(text, controls, uploads, appendix=rest)
    file = Upload("bets.txt", rest.replace("**", "").encode(), _("The rest of the bets"))
    return Screen(text, controls, [*uploads, file])
