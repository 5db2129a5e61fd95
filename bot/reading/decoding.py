"""Turn the bytes that someone saved into text."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot import workers

WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# What Excel and Notepad also write, in central Europe, Russia, Greece and Japan.
WORLD = (*WESTERN, "cp1250", "cp1251", "cp1253", "cp932")

_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")  # as in UTF-16, or in what is not text
_TIMEOUT = 30


def decode(raw: bytes, encodings: Sequence[str]) -> str | None:
    """Return the text, or None if the bytes are not text."""
    if not _CONTROL.search(raw):
        with suppress(UnicodeDecodeError):
            return raw.decode("utf-8-sig")
    encoding = guess_in_worker(raw, encodings)
    return raw.decode(encoding, "replace") if encoding else None


def guess_in_worker(raw: bytes, encodings: Sequence[str]) -> str:
    """Guess in another process, because chardet's models take 25 MB for good."""
    question = json.dumps(encodings).encode() + b"\n" + raw
    return workers.run(Path(__file__), question, timeout=_TIMEOUT).decode()


def guess(raw: bytes, encodings: Sequence[str]) -> str:
    """Return the name of the encoding, which is empty if the bytes are not text."""
    import chardet

    found = chardet.detect(raw, include_encodings=encodings, max_bytes=len(raw) + 1)
    return found["encoding"] or ""


if __name__ == "__main__":
    _encodings = json.loads(sys.stdin.buffer.readline())
    sys.stdout.write(guess(sys.stdin.buffer.read(), _encodings))
