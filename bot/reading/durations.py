"""Lengths of time, as people type them."""

import re

from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.rules.text import quote, without_controls

MINUTE, HOUR, DAY = 60, 3600, 86_400
_UNITS = {
    "s sec secs second seconds": 1,
    "m min mins minute minutes": MINUTE,
    "h hr hrs hour hours": HOUR,
    "d day days": DAY,
    "w wk wks week weeks": 7 * DAY,
    "fortnight fortnights": 14 * DAY,
    "mo month months": 30 * DAY,
}
_SECONDS = {word: seconds for words, seconds in _UNITS.items() for word in words.split()}
_WORDS = "a an one two three four five six seven eight nine ten".split()  # noqa: SIM905
_NUMBERS = {word: max(place - 1, 1) for place, word in enumerate(_WORDS)}
_PART = re.compile(r"(\d{1,7}(?:[.,]\d{1,2})?) ?([a-z]*)(?:,? (?:and )?)?")
_LONGEST = 40


def read_duration(text: str) -> int | None:
    """In seconds, or None if it is not one. A bare number is not: it could be any unit."""
    typed = re.sub(r"^(for|in) |\.$", "", without_controls(text[: _LONGEST + 1]).lower())
    typed = re.sub(r"half an? ", "0.5 ", typed)
    typed = re.sub(r"\b[a-z]+(?= )", lambda word: str(_NUMBERS.get(word[0], word[0])), typed)
    typed = re.sub(r"(?<=\dh) ?(\d\d)$", r"\1m", typed)  # 1h30
    parts = _PART.findall(typed)
    if (
        len(text) > _LONGEST
        or _PART.sub("", typed)
        or not all(unit in _SECONDS for _, unit in parts)
    ):
        return None
    return (
        round(sum(float(n.replace(",", ".")) * _SECONDS[unit] for n, unit in parts))
        if parts
        else None
    )


def parse_lasts(text: str) -> int:
    forms = message("Try `90 min`, `3 days` or `2w`.")
    seconds = read_duration(text)
    if seconds is None:
        raise RuleError(
            "{text} is not a length of time with its unit. {forms}", text=quote(text), forms=forms
        )
    if not MINUTE <= seconds <= 30 * DAY:
        raise RuleError("A game lasts from 1 minute to 30 days. {forms}", forms=forms)
    return seconds
