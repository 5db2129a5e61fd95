"""What can happen in a round. The rules yield these, and the services store and announce them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.bingo.players import Claim, Held, Player


class Event:
    pass


# What the channel is told. The fields are stored in the outbox.


class News(Event):
    pass


class Ending(StrEnum):
    WON = "won"
    IDLE = "idle"
    NO_WINNER = "no winner"
    BY_HOST = "ended"
    TIME_UP = "time up"
    ALL_FINISHED = "all finished"
    # The rest cannot be announced, since each is a way to lose the channel.
    DELETED = "channel deleted"
    NO_ACCESS = "no access"
    NO_PERMISSION = "no permission"
    LOCKED = "thread locked"
    REFUSED = "posts refused"
    UNREACHABLE = "Discord unreachable"
    REMOVED = "removed from the server"

    @property
    def lost_channel(self) -> bool:
        return list(Ending).index(self) >= list(Ending).index(Ending.DELETED)


@dataclass(frozen=True)
class Opened(News):
    role_id: int = 0  # to ping, for a weekly night


class Letter(StrEnum):
    """What one player may have to be told."""

    INVITED = "invited"  # to pay in again
    PRICE_UP = "price up"
    UNPAID = "unpaid"  # and so unseated at the start
    QUIET = "quiet"  # and so not dealt in again
    KICKED = "kicked"


@dataclass(frozen=True)
class LetterUndelivered(News):
    """Their DMs are closed, so it goes in the channel."""

    letter: Letter


@dataclass(frozen=True)
class Started(News):
    """In a game that has no first ball to say so."""


@dataclass(frozen=True)
class Called(News):
    ball: int
    position: int
    one_away: int


@dataclass(frozen=True)
class Undone(News):
    ball: int
    voided: int = 0  # how many claims needed it


@dataclass(frozen=True)
class ClaimsOpened(News):
    pass


@dataclass(frozen=True)
class CardShown(News):
    """A claim that the channel gets to see for itself: one on honour, or one for a place."""

    stage: int


@dataclass(frozen=True)
class PaperShown(News):
    """A paper card's win that no result will show, since it decides nothing."""

    stage: int
    number: int


@dataclass(frozen=True)
class ClaimRejected(News):
    pass


@dataclass(frozen=True)
class ClaimsReopened(News):
    pass


@dataclass(frozen=True)
class ClaimWithdrawn(News):
    """Its maker is no longer on the server."""


@dataclass(frozen=True)
class Closing(News):
    """The host is ending a game in which a card has earned the pot."""


@dataclass(frozen=True)
class StageWon(News):
    stage: int
    ready: bool  # some card has the next pattern already
    plays_on: bool = False  # for places, though that was the last stage


@dataclass(frozen=True)
class Closed(News):
    """The game stopped short of its last win."""

    reason: Ending
    returned: int


# Seats.


@dataclass(frozen=True)
class Seated(Event):
    player: Player


@dataclass(frozen=True)
class Left(Event):
    user_id: int
    keeps_cards: bool


@dataclass(frozen=True)
class CameBack(Event):
    user_id: int


@dataclass(frozen=True)
class Redealt(Event):
    user_id: int
    cards: tuple[Held, ...]  # all that they now hold
    changed: frozenset[int]  # the slots that are new, different or gone


@dataclass(frozen=True)
class PaidUp(Event):
    """What a player has in the pot has changed to this."""

    user_id: int
    paid: int


@dataclass(frozen=True)
class Told(Event):
    user_id: int
    letter: Letter


# Claims and scores.


@dataclass(frozen=True)
class Claimed(Event):
    """A claim was made, or has changed."""

    claim: Claim


@dataclass(frozen=True)
class ClaimVoided(Event):
    claim: Claim
    promoted: bool = False  # from a place to the win


@dataclass(frozen=True)
class FalseClaim(Event):
    user_id: int
    so_far: int
    wait_until: float


@dataclass(frozen=True)
class ClaimTooSoon(Event):
    """It was not judged, because of earlier false claims."""

    user_id: int
    wait_until: float


@dataclass(frozen=True)
class Scored(Event):
    played: frozenset[int]  # those for whom this counts as one more game
    winners: Mapping[int, int]  # the calls that each took


# Chips.


@dataclass(frozen=True)
class Charged(Event):
    user_id: int
    chips: int


@dataclass(frozen=True)
class Refunded(Event):
    user_id: int
    chips: int


@dataclass(frozen=True)
class Paid(Event):
    user_id: int
    chips: int
    stage: int | None  # None for a share of a pot that nobody won


# The host.


@dataclass(frozen=True)
class Adjusted(Event):
    """The game started, paused or went on, or has another pace or host."""


@dataclass(frozen=True)
class Edited(Event):
    spoils_paper: bool = False  # the cards that were printed no longer fit


@dataclass(frozen=True)
class Printed(Event):
    first: int
    last: int


@dataclass(frozen=True)
class Finished(Event):
    """The round's last event, however it ended."""

    reason: Ending
