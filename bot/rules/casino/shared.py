"""What every table that a whole channel plays at has: seats, turns and a time limit."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field, replace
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

    play_id: int = 0  # the play that `/stats` credits with any bet that has no slip
    last: LastResult | None = None

    @property
    @abstractmethod
    def at_stake(self) -> int: ...

    def credit(self, outcome: Outcome, nets: Counter[int]) -> Outcome:
        """Return an outcome with its net divided among the plays that made the bets."""
        nets[self.play_id] += outcome.net - nets.total()
        return replace(outcome, by_play=tuple((play, net) for play, net in nets.items() if net))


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

    @abstractmethod
    def free(self, hand: HandT, chips: int) -> int:
        """Take bets down until they come to `chips` or no more can go, and return their total."""

    def play_out(self, seats: list[Seat[HandT]], now: float) -> Payouts[HandT]:
        payouts = []
        while self.live:
            payouts += self.play(seats, now)
        return payouts

    def time_up(self, seats: list[Seat[HandT]], now: float) -> Payouts[HandT]:
        return self.play(seats, now)

    def start_clock(self, now: float) -> None:
        if not self.live:
            self.live, self.due_at = True, now + self.WAIT_SECONDS

    def recover(self, now: float) -> None:
        """Cut a wait that is too long because the clock has been set back."""
        self.due_at = min(self.due_at, now + (self.WAIT_SECONDS if self.live else IDLE_SECONDS))

    def end_turn(self, result: int, now: float, *, bets_remain: bool) -> None:
        self.turn += 1
        self.history = [*self.history, result][-RESULTS_KEPT:]
        self.live = bets_remain
        self.due_at = now + (self.WAIT_SECONDS if bets_remain else IDLE_SECONDS)
