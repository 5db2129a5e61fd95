"""Everything random in a bingo round, derived from one secret seed.

The method is a stored format: docs/fairness.md describes it and test vectors pin it.
It avoids `random`, whose shuffle may change between versions of Python.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count

SEED_BYTES = 32
_WORD = 1 << 32


class Stream:
    """Unbiased choices from HMAC-SHA256(seed, 'label:0'), then 'label:1', and so on."""

    def __init__(self, seed: bytes, label: str) -> None:
        self._words: Iterator[int] = (
            word
            for block in count()
            for word in struct.unpack(
                ">8I", hmac.digest(seed, f"{label}:{block}".encode(), "sha256")
            )
        )

    def below(self, bound: int) -> int:
        # Words past the last whole multiple of `bound` would favour the low results.
        while (word := next(self._words)) >= _WORD - _WORD % bound:
            pass
        return word % bound

    def sample(self, pool: Sequence[int], size: int) -> list[int]:
        left = list(pool)
        return [left.pop(self.below(len(left))) for _ in range(size)]


def fingerprint(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def ball_order(seed: bytes, balls: int) -> list[int]:
    return Stream(seed, "balls").sample(range(1, balls + 1), balls)
