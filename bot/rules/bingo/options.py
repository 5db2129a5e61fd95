"""What the host chose. The names and values are stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.bingo.layouts import CLASSIC, Layout
from bot.rules.bingo.patterns import Pattern


class Daub(StrEnum):
    MANUAL = "manual"  # players daub, and claims are judged on the calls
    STRICT = "strict"  # only daubed cells count
    AUTO = "auto"


class Caller(StrEnum):
    BOT = "bot"
    HOST = "host"


@dataclass(frozen=True)
class Options:
    layout: Layout = CLASSIC
    stages: tuple[Pattern, ...] = CLASSIC.patterns[:1]
    cards: int = 1
    daub: Daub = Daub.MANUAL
    history: bool = True
    phrases: Sequence[str] = ()  # none in a game of numbers
    caller: Caller = Caller.BOT
    buyin: int = 0
    tts: bool = False

    @property
    def balls(self) -> int:
        return len(self.phrases) or self.layout.balls

    @property
    def bot_calls(self) -> bool:
        return self.caller is Caller.BOT

    def label(self, ball: int) -> str:
        return self.phrases[ball - 1] if self.phrases else self.layout.ball_name(ball)
