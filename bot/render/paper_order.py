"""Order a PDF of cards from a worker process."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path

from bot import workers
from bot.rules.bingo.options import Options

_TIMEOUT = 120
_WORKER = Path(__file__).with_name("paper.py")


@dataclass(frozen=True)
class Order:
    seed: bytes = field(repr=False)
    options: Options
    numbers: tuple[int, ...]
    title: str
    free: str  # the word for the free cell

    def make(self) -> bytes:
        """Wait for the PDF. Call this through `workers.in_thread`."""
        return workers.run(_WORKER, pickle.dumps(self), timeout=_TIMEOUT)
