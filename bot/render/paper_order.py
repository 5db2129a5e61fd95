"""Having a PDF of cards made, by a process of its own."""

import pickle
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from bot.rules.bingo.options import Options

_SECONDS = 120


@dataclass(frozen=True)
class Order:
    seed: bytes = field(repr=False)
    options: Options
    numbers: range
    title: str
    free: str  # the word for the free cell

    def make(self) -> bytes:
        return subprocess.run(
            [sys.executable, "-m", "bot.render.paper"],
            input=pickle.dumps(self),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            timeout=_SECONDS,
            check=True,
        ).stdout
