"""A challenge's options and its timetable."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import ceil

from bot.rules.challenge.board import Board
from bot.rules.challenge.teams import Team
from bot.rules.errors import RuleError

DAY = 86_400
MAX_PLAYERS = 2_000
MAX_TITLE_LENGTH = 80
MAX_RULES_LENGTH = 600
KEPT_FOR = 90 * DAY
_MUST_START_WITHIN = 60 * DAY
_MUST_JUDGE_WITHIN = 60 * DAY


class Phase(StrEnum):
    """The values are stored."""

    WAITING = "waiting"  # for the start, with the board hidden
    RUNNING = "running"
    JUDGING = "judging"  # the deadline has passed, and proofs are waiting
    OVER = "over"
    CANCELLED = "cancelled"  # before it began


@dataclass(frozen=True)
class Options:
    """The field names are stored."""

    board: Board
    title: str = ""
    teams: tuple[Team, ...] = ()
    review_id: int = 0  # the channel where proofs are judged. With none, they count at once
    lasts: int = 30 * DAY
    line_bonus: int = 0
    lockout: bool = False
    rules: str = ""


@dataclass
class Challenge:
    id: int
    guild_id: int
    channel_id: int
    host_id: int  # 0 once erased
    host_name: str
    options: Options
    opened_at: float
    starts_at: float | None = None  # None waits for the host
    phase: Phase = Phase.WAITING
    ended_at: float | None = None
    reminded: bool = False
    recount_at: float | None = None  # when the channel is next to hear what has changed
    entrants: int = 0  # where people play alone, this numbers their teams
    unreachable: list[int] = field(default_factory=list)  # channels that the host was told of
    struck: list[int] = field(default_factory=list)  # solo players who were barred at the end
    seen_at: float = 0  # when the bot was last known to be running
    edition: int = 0  # how often it had been saved when it was read
    result_due: bool = False  # it is over, and its result is to follow its last news

    @property
    def board(self) -> Board:
        return self.options.board

    @property
    def over(self) -> bool:
        return self.phase in (Phase.OVER, Phase.CANCELLED)

    @property
    def began(self) -> bool:
        return self.phase not in (Phase.WAITING, Phase.CANCELLED)

    @property
    def deadline(self) -> float:
        planned = (self.starts_at or 0) + self.options.lasts
        return min(planned, self.ended_at or planned)

    @property
    def remind_at(self) -> float:
        return self.deadline - min(DAY, self.options.lasts / 5)

    @property
    def phase_ends_at(self) -> float:
        """Return when the clock next moves things on."""
        match self.phase:
            case Phase.WAITING:
                return self.starts_at or self.opened_at + _MUST_START_WITHIN
            case Phase.RUNNING:
                return self.deadline if self.reminded else self.remind_at
            case Phase.JUDGING:
                return self.deadline + _MUST_JUDGE_WITHIN
        return (self.ended_at or 0) + KEPT_FOR

    def make_up_for_absence(self, now: float) -> bool:
        """Move a deadline that passed while the bot was away. Return whether there was one."""
        playing = self.starts_at and self.phase in (Phase.WAITING, Phase.RUNNING)
        if not playing or now < self.deadline:
            return False
        missed = self.deadline - max(self.seen_at, self.starts_at or 0)
        overdue = now - self.deadline
        lasts = self.options.lasts + ceil(overdue + min(max(missed, 0), DAY))
        self.options, self.reminded = replace(self.options, lasts=lasts), True
        return True

    @property
    def next_look_at(self) -> float | None:
        """Return when next to note that the bot is running, so that an absence can be measured.

        Only the last day counts. After a crash, players get up to a tenth too much time back.
        """
        if self.phase is not Phase.RUNNING:
            return None
        left = min(DAY, self.deadline - self.seen_at)
        return max(self.deadline - DAY, self.seen_at + max(60, left / 10))

    def check_not_over(self) -> None:
        if self.over:
            raise RuleError("That challenge is over. `/challenge open` begins another.")

    def check_began(self) -> None:
        if not self.began:
            self.check_not_over()
            raise RuleError("The challenge has not begun. Its board stays hidden until it does.")

    def check_in_time(self, now: float) -> None:
        self.check_began()
        if now >= self.deadline:
            raise RuleError(
                "The deadline passed {when}, so it is too late for that.",
                when=f"<t:{int(self.deadline)}:R>",
            )
