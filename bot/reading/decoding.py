"""This module turns the bytes that someone saved into text."""

from collections.abc import Sequence

import chardet

WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# What Excel and Notepad also write, in central Europe, Russia, Greece and Japan.
WORLD = (*WESTERN, "cp1250", "cp1251", "cp1253", "cp932")


def decode(raw: bytes, encodings: Sequence[str]) -> str | None:
    """Return the text, or None if the bytes are not text."""
    encoding = chardet.detect(raw, include_encodings=encodings, max_bytes=len(raw) + 1)["encoding"]
    return raw.decode(encoding, "replace") if encoding else None
