"""A proof, and the verdicts that it can get."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.errors import RuleError

MAX_PICTURES = 4
MAX_NOTE_LENGTH = 300
MAX_WAITING = 25  # for each person
MAX_SENT = 1_000  # for each person, in one challenge


class Status(StrEnum):
    """The values are stored."""

    ARRIVING = "arriving"  # its pictures are still being fetched, and it holds its place
    WAITING = "waiting"
    APPROVED = "approved"
    REJECTED = "rejected"
    DROPPED = "dropped"  # its task was taken off the board


@dataclass(frozen=True)
class Verdict:
    user_id: int
    name: str
    at: float
    reason: str = ""
    own_team: bool = False  # which only the host may judge


@dataclass
class Proof:
    id: int  # the interaction's, so proofs are in the order sent
    challenge_id: int
    guild_id: int
    user_id: int  # 0 once erased
    name: str
    team: int
    square: int
    count: int
    note: str
    sent_at: float
    status: Status = Status.ARRIVING
    edition: int = 0  # how many verdicts and undos it has had
    pictures: int = 0
    pictures_gone: bool = False  # their post was deleted, and it had the only copy
    repeats: int | None = None  # the first proof that had one of its pictures
    channel_id: int | None = None  # of its post, once that is sent
    message_id: int | None = None
    verdict: Verdict | None = None  # None also where it counted at once, or its reviewer is erased

    @property
    def link(self) -> str:
        if not self.message_id:
            return ""
        return f"https://discord.com/channels/{self.guild_id}/{self.channel_id}/{self.message_id}"

    def can_be_struck(self, reviewed: bool) -> bool:
        return self.status is Status.APPROVED and not reviewed

    def can_be_undone(self, reviewed: bool) -> bool:
        return self.status is Status.REJECTED or (self.status is Status.APPROVED and reviewed)

    def check_open(self, status: Status, reviewed: bool) -> None:
        """Refuse a verdict on a proof that has one, so that two reviewers make one verdict."""
        striking = status is Status.REJECTED and self.can_be_struck(reviewed)
        if self.status is not Status.WAITING and not striking:
            raise RuleError("That proof has been judged already.")

    def judge(self, status: Status, verdict: Verdict, reviewed: bool) -> None:
        self.check_open(status, reviewed)
        self.status, self.verdict, self.edition = status, verdict, self.edition + 1

    def undo(self, edition: int, reviewed: bool) -> None:
        if edition != self.edition or not self.can_be_undone(reviewed):
            raise RuleError("That verdict has been taken back already.")
        self.status = Status.WAITING if reviewed else Status.APPROVED
        self.verdict, self.edition = None, self.edition + 1
