"""A round as it is stored, and the timer that each state runs on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from bot.rules.bingo import BALLS, ball_name
from bot.rules.card import Card
from bot.rules.errors import RuleError
from bot.rules.patterns import LINE, Pattern
from data import rounds
from data.database import Connection

CLAIM_WINDOW = 10
LAST_CALL = 60
IDLE = 30 * 60
# A host who calls a film's phrases may wait a long time for the next one.
IDLE_WITH_HOST_CALLING = 3 * 60 * 60


class GameOverError(RuleError):
    def __init__(self) -> None:
        super().__init__("That game is over. Open a new one with `/hall open`.")


class NoGameError(RuleError):
    def __init__(self) -> None:
        super().__init__("There is no bingo game here. Open one with `/hall open`.")


class State(StrEnum):
    LOBBY = "lobby"
    CALLING = "calling"
    CLAIMING = "claiming"
    LAST_CALL = "last call"
    OVER = "over"


@dataclass(frozen=True)
class Options:
    """What the host chose. The field names are stored."""

    stages: tuple[Pattern, ...] = (LINE,)
    cards: int = 1
    daub: str = "manual"
    history: bool = True
    phrases: Sequence[str] = ()  # none in a game of numbers
    host_calls: bool = False
    buyin: int = 0
    tts: bool = False

    @property
    def balls(self) -> int:
        return len(self.phrases) or BALLS


@dataclass
class Round:
    id: int
    night_id: int
    guild_id: int
    channel_id: int
    guild_name: str
    host_id: int
    host_name: str
    seed: bytes = field(repr=False)
    options: Options
    pace: int
    called: list[int] = field(default_factory=list)
    state: State = State.LOBBY
    stage: int = 0
    paused: bool = False
    held: bool = False  # the next call must wait for a claim window
    ending: bool = False  # the game stops once the open claim window closes
    had_rivals: bool = False  # it stays ranked, though erased players have left one alone
    pot: int = 0  # chips not yet paid out
    due_at: float = 0  # when the state's timer runs out; once over, when it ended
    wake_at: float | None = None  # when the caller next has work here: a post, or the timer
    failures: int = 0  # tries in a row to post that came to nothing
    posts_made: int = 0
    lobby_message_id: int | None = None

    @property
    def over(self) -> bool:
        return self.state is State.OVER

    @property
    def pattern(self) -> Pattern:
        stages = self.options.stages
        return stages[min(self.stage, len(stages) - 1)]

    def ranked(self, players: int) -> bool:
        """A solo game is practice."""
        return players > 1 or self.had_rivals

    def label(self, ball: int) -> str:
        return self.options.phrases[ball - 1] if self.options.phrases else ball_name(ball)

    def covered(self, card: Card) -> int:
        """The card's cells that have been called."""
        return card.covered(set(self.called))

    def counted(self, card: Card, daubs: int) -> int:
        """The card's cells that count towards a claim."""
        return self.covered(card) & (daubs if self.options.daub == "strict" else -1)

    @property
    def idle(self) -> bool:
        """Nothing happens next unless a person acts, and the timer running out closes the game."""
        waits_for_host = self.paused or (self.options.host_calls and not self.held)
        return self.state is State.LOBBY or (self.state is State.CALLING and waits_for_host)

    @property
    def timer(self) -> float:
        if self.state is State.CLAIMING:
            return CLAIM_WINDOW
        if self.state is State.LAST_CALL:
            return LAST_CALL
        if self.idle:
            return IDLE if self.paused or self.state is State.LOBBY else IDLE_WITH_HOST_CALLING
        if self.options.host_calls:
            return CLAIM_WINDOW
        return max(self.pace, CLAIM_WINDOW) if self.held else self.pace

    def set_due(self, due_at: float) -> None:
        # Waking early is harmless, and an earlier time may stand for a post that is waiting.
        self.due_at = due_at
        self.wake_at = due_at if self.wake_at is None else min(self.wake_at, due_at)

    def restart_timer(self, now: float) -> None:
        self.set_due(now + self.timer)

    def announce(self, db: Connection, kind: str, at: float, **detail: Any) -> None:
        """Leave a post for the caller to send. It commits with the change that it announces."""
        self.posts_made += 1
        self.wake_at = at
        rounds.add_post(db, self.id, self.posts_made, kind, detail)

    def changing_columns(self) -> dict[str, Any]:
        row = {name: value for name, value in vars(self).items() if name not in _FIXED}
        live_channel_id = None if self.over else self.channel_id
        return {**row, "state": self.state.value, "live_channel_id": live_channel_id}


_FIXED = ("id", "night_id", "guild_id", "channel_id", "guild_name", "seed", "options")


def add(db: Connection, round_: Round) -> bool:
    fixed = {name: getattr(round_, name) for name in _FIXED}
    return rounds.add(db, {**fixed, **round_.changing_columns(), "options": asdict(round_.options)})


def find(db: Connection, round_id: int, *, lock: bool = False) -> Round | None:
    row = rounds.get(db, round_id, lock=lock)
    if row is None:
        return None
    values = dict(row)
    del values["live_channel_id"]
    stages = tuple(
        Pattern(p["name"], p["about"], tuple(p["shapes"])) for p in row["options"]["stages"]
    )
    values["options"] = Options(**{**row["options"], "stages": stages})
    values["state"] = State(row["state"])
    return Round(**values)


def kept(db: Connection, round_id: int, *, lock: bool = False) -> Round:
    """A round that may be over, but has not been deleted."""
    round_ = find(db, round_id, lock=lock)
    if round_ is None:
        raise GameOverError
    return round_


def live(db: Connection, round_id: int, *, lock: bool = False) -> Round:
    round_ = kept(db, round_id, lock=lock)
    if round_.over:
        raise GameOverError
    return round_


def in_channel(db: Connection, channel_id: int) -> int:
    round_id = rounds.live_in_channel(db, channel_id)
    if round_id is None:
        raise NoGameError
    return round_id


def save(db: Connection, round_: Round) -> None:
    rounds.save(db, round_.id, round_.changing_columns())


@contextmanager
def changing(db: Connection, round_id: int) -> Iterator[Round]:
    """A game that is not over, locked against other writers and saved afterwards."""
    round_ = live(db, round_id, lock=True)
    yield round_
    save(db, round_)
