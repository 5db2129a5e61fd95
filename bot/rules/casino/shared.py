"""What every table that a whole channel plays at has: seats, turns and a time limit."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from bot.rules.casino.bets import Outcome, verdict
from bot.rules.casino.craps_table import Settled
from bot.rules.casino.stored import StoredCraps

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
    barred: bool = False  # their bets ride, but they get no turn. It is not stored


Payouts = list[tuple[Seat[HandT], Outcome]]


class PlayerResult(NamedTuple):
    name: str
    net: int
    won: bool | None


@dataclass(frozen=True)
class Closing:
    """The turns that settled a table's bets as it closed. The field names are stored."""

    turns: list[int]  # each spin's pocket, or each roll's total
    players: list[PlayerResult]
    settled: list[Settled]  # in craps, each way in which a bet was decided
    game: StoredCraps | None = None


def _overall(name: str, results: list[LastResult]) -> PlayerResult:
    net = sum(result.net for result in results)
    settled = [each for result in results for each in result.settled]
    won = settled_verdict(settled) if settled else results[-1].won
    return PlayerResult(name, net, won)


def settled_verdict(settled: Sequence[Settled]) -> bool | None:
    """Return whether craps bets came out ahead. Bets for fun count as one chip each."""
    if any(each.stake for each in settled):
        return verdict(sum(each.profit for each in settled))
    return verdict(sum(each.rate for each in settled))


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

    def play_out(self, seats: list[Seat[HandT]], now: float) -> tuple[Payouts[HandT], Closing]:
        """Take turns until no bet is left."""
        payouts, turns = [], []
        results: dict[int, list[LastResult]] = defaultdict(list)
        while self.live:
            payouts += self.play(seats, now)
            turns.append(self.history[-1])
            for seat in seats:
                if last := self.result_for(seat):
                    results[seat.user_id].append(last)
        names = {seat.user_id: seat.name for seat in seats}
        players = [_overall(names[user_id], theirs) for user_id, theirs in results.items()]
        settled = {
            (each.bet, each.rate): each
            for theirs in results.values()
            for result in theirs
            for each in result.settled
        }
        return payouts, Closing(turns, players, list(settled.values()))

    def result_for(self, seat: Seat[HandT]) -> LastResult | None:
        """Return what the latest turn did to a player's bets, if it decided any."""
        last = seat.hand.last
        return last if last and last.turn == self.turn else None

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
