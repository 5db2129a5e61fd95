"""Text that people type."""

import unicodedata

# Joiners hold emoji and some scripts together; other invisible characters only mislead.
_JOINERS = "\u200c\u200d"
_QUOTED_LENGTH = 30
_LONGEST = 300
_FOLDED = str.maketrans("‘’“”", "''\"\"", " ")  # phones curl their quotation marks


def tidy(text: str) -> str:
    """One line with single spaces, and no control characters or direction overrides."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    kept = (c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def composed(text: str) -> str:
    """Tidied, with each accent joined to its letter. That is slow on huge text, which is cut."""
    return unicodedata.normalize("NFC", tidy(text)[:_LONGEST])


def fold(text: str) -> str:
    """The form in which two spellings are compared: case and spacing do not count."""
    return composed(text).casefold().translate(_FOLDED)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    """A short code span that repeats someone's input without letting it format anything."""
    line = tidy(text[: _QUOTED_LENGTH * 4]).replace("`", "'")
    return f"`{shorten(line, _QUOTED_LENGTH) or ' '}`"


def count(number: int, noun: str) -> str:
    """'1 chip', '1,000 chips'."""
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"
