"""What every table that a whole channel plays at has: seats, turns and a time limit."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from bot.rules.casino.bets import Outcome
from bot.rules.casino.craps_table import Settled

IDLE_SECONDS = 10 * 60
RESULTS_KEPT = 12


@dataclass(frozen=True)
class LastResult:
    """The latest turn that decided any of a player's bets."""

    turn: int
    net: int
    won: bool | None
    settled: tuple[Settled, ...] = ()  # in craps


@dataclass
class Hand(ABC):
    """What one player has at a shared table. The field names are stored."""

    play_id: int = 0  # their latest bet, which `/stats` shows with the result
    last: LastResult | None = None

    @property
    @abstractmethod
    def at_stake(self) -> int: ...


HandT = TypeVar("HandT", bound=Hand)


@dataclass
class Seat(Generic[HandT]):
    table_id: int
    user_id: int
    guild_id: int
    name: str
    place: int  # in the queue
    hand: HandT


Payouts = list[tuple[Seat[HandT], Outcome]]


@dataclass
class TableGame(ABC, Generic[HandT]):
    """The state that all the players share. The field names are stored.

    A method that takes `seats` gets them in the order of the queue, and may change that list.
    """

    hand_type: ClassVar[type[Any]]
    WAIT_SECONDS: ClassVar[int] = 30  # for the spin, or for the shooter

    due_at: float  # of the next turn, or of closing if the table is not live
    turn: int = 0
    live: bool = False  # whether bets are waiting for a turn
    history: list[int] = field(default_factory=list)

    @abstractmethod
    def play(self, seats: list[Seat[HandT]], now: float) -> Payouts[HandT]:
        """Spin or roll once, and settle the bets."""

    def time_up(self, seats: list[Seat[HandT]], now: float) -> Payouts[HandT]:
        return self.play(seats, now)

    def start_clock(self, now: float) -> None:
        if not self.live:
            self.live, self.due_at = True, now + self.WAIT_SECONDS

    def end_turn(self, result: int, now: float, *, bets_remain: bool) -> None:
        self.turn += 1
        self.history = [*self.history, result][-RESULTS_KEPT:]
        self.live = bets_remain
        self.due_at = now + (self.WAIT_SECONDS if bets_remain else IDLE_SECONDS)
