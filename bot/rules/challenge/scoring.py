"""The standings, as a pure function of the board and the approved proofs.

No score is stored, so taking a verdict back is only a recount.
"""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.challenge.board import Board


@dataclass
class Score:
    team: int
    points: int = 0
    place: int = 0
    reached: int = 0  # the turn of the last proof that scored
    leads: int = 0  # how often it has taken the lead
    counts: dict[int, int] = field(default_factory=dict)  # by square
    done: set[int] = field(default_factory=set)  # without the free squares
    lines: set[int] = field(default_factory=set)


class State(Enum):
    OPEN = auto()
    WAITING = auto()  # a proof has yet to be judged
    PARTLY = auto()
    DONE = auto()
    TAKEN = auto()  # by another team, under lockout


class Mark(NamedTuple):
    """How one square stands for one team."""

    state: State
    so_far: int = 0  # towards its goal


class Standings:
    def __init__(
        self,
        board: Board,
        teams: Iterable[int],
        approved: Iterable[tuple[int, int, int]],
        line_bonus: int = 0,
        *,
        lockout: bool = False,
    ) -> None:
        """Count the `approved` proofs: each a team, a square and a count, in the order sent."""
        self.board, self._line_bonus = board, line_bonus
        self.taken: set[int] = set()
        self._tasks = {n for n, square in enumerate(board.squares) if not square.free}
        needs = [self._tasks.intersection(line) for line in board.lines]
        self._free_lines = {line for line, tasks in enumerate(needs) if not tasks}
        self._lines_through = {
            square: [(line, tasks) for line, tasks in enumerate(needs) if square in tasks]
            for square in self._tasks
        }
        self._scores = {team: self._at_start(team) for team in teams}
        self._leader: Score | None = None
        goals = [square.goal for square in board.squares]
        for turn, (team, square, count) in enumerate(approved, 1):
            score = self._scores.get(team) or self._scores.setdefault(team, self._at_start(team))
            total = score.counts[square] = score.counts.get(square, 0) + count
            if total - count < goals[square] <= total and square not in self.taken:
                self._finish(score, square, turn)
                if lockout:
                    self.taken.add(square)
        self.ranked = self._rank()

    def of(self, team: int) -> Score:
        return self._scores.get(team) or self._at_start(team)

    def _at_start(self, team: int) -> Score:
        return Score(team, self._line_bonus * len(self._free_lines), lines=set(self._free_lines))

    def _finish(self, score: Score, square: int, turn: int) -> None:
        if square not in self._tasks:  # it was made free after the proof was sent
            return
        score.done.add(square)
        lines = [line for line, tasks in self._lines_through[square] if tasks <= score.done]
        score.lines.update(lines)
        if gain := self.board.squares[square].points + self._line_bonus * len(lines):
            score.points, score.reached = score.points + gain, turn
            if self._leader is None or score.points > self._leader.points:
                self._leader, score.leads = score, score.leads + 1

    def _rank(self) -> list[Score]:
        ranked = sorted(self._scores.values(), key=lambda s: (-s.points, s.reached, s.team))
        places: dict[tuple[int, int], int] = {}
        for place, score in enumerate(ranked, 1):
            score.place = places.setdefault((score.points, score.reached), place)
        return ranked

    @property
    def winner(self) -> Score | None:
        """Return whoever is first, unless no proof has scored."""
        return self._leader

    def is_full(self, score: Score) -> bool:
        return score.done == self._tasks

    def marks(self, team: int, waiting: Container[int] = ()) -> list[Mark]:
        """Return each square as a team sees it. `waiting` are those where it awaits a verdict."""
        score = self.of(team)
        counts = Counter(score.counts)

        def state(square: int) -> State:
            if square in score.done or square not in self._tasks:
                return State.DONE
            if square in waiting:
                return State.WAITING
            if square in self.taken:
                return State.TAKEN
            return State.PARTLY if counts[square] else State.OPEN

        return [Mark(state(n), counts[n]) for n in range(len(self.board.squares))]
