"""Text that people type."""

import re
import unicodedata

# Joiners hold emoji and some scripts together; other invisible characters only mislead.
_JOINERS = "\u200c\u200d"
_QUOTED_LENGTH = 30
_LONGEST = 300
# A server's own emoji: its name, and its ID.
CUSTOM_EMOJI = re.compile(r"<a?:(\w{1,32}):(\d{15,20})>", re.ASCII)
# Flags such as Scotland's are a black flag and then letters that are otherwise invisible.
_TAGGED_FLAG = re.compile("(\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f)")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_STROKES = str.maketrans("łøđħı", "lodhi")
_FOLDED = str.maketrans("‘’“”", "''\"\"", " ")  # phones curl their quotation marks


def tidy(text: str) -> str:
    """One line with single spaces, and no control characters or direction overrides."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    parts = _TAGGED_FLAG.split(line)
    parts[::2] = ("".join(filter(_visible, part)) for part in parts[::2])
    return " ".join("".join(parts).split())


def _visible(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def composed(text: str) -> str:
    """Tidied, with each accent joined to its letter. That is slow on huge text, which is cut."""
    return unicodedata.normalize("NFC", tidy(text)[:_LONGEST])


def fold(text: str) -> str:
    """The form in which two spellings are compared: case and spacing do not count."""
    return composed(text).casefold().translate(_FOLDED)


def loose(text: str) -> str:
    """The form in which text is searched: nor do accents count. Stored keys use `fold`."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(emoji_named(text))))
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def emoji_named(text: str) -> str:
    """With each of a server's own emoji as `:name:`, for where Discord would not draw it."""
    return CUSTOM_EMOJI.sub(r":\1:", text)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    """A short code span that repeats someone's input without letting it format anything."""
    line = emoji_named(tidy(text[: _QUOTED_LENGTH * 4])).replace("`", "'")
    return f"`{shorten(line, _QUOTED_LENGTH) or ' '}`"


def count(number: int, noun: str) -> str:
    """'1 chip', '1,000 chips'."""
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"
