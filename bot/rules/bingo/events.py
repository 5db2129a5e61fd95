"""What can happen in a round. The rules yield these, and the services store and announce them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.bingo.players import Player
from bot.rules.bingo.wins import Win


class Event:
    pass


Events = Iterator[Event]


class Ending(StrEnum):
    """Why a game ended. The values are stored."""

    WON = "won"
    IDLE = "idle"
    NO_WINNER = "no winner"
    BY_HOST = "ended"
    TIME_UP = "time up"
    ALL_FINISHED = "all finished"
    DELETED = "channel deleted"
    NO_ACCESS = "no access"
    NO_PERMISSION = "no permission"
    LOCKED = "thread locked"
    REFUSED = "posts refused"
    UNREACHABLE = "Discord unreachable"
    REMOVED = "removed from the server"

    @property
    def lost_channel(self) -> bool:
        """Say whether the game ended because the bot could no longer post to its channel."""
        return self in {
            Ending.DELETED,
            Ending.NO_ACCESS,
            Ending.NO_PERMISSION,
            Ending.LOCKED,
            Ending.REFUSED,
            Ending.UNREACHABLE,
            Ending.REMOVED,
        }


class PlayerNews(StrEnum):
    """What one player may have to be told. The values are stored."""

    INVITED = "invited"  # to pay in again
    PRICE_UP = "price up"
    UNPAID = "unpaid"  # and so unseated at the start
    QUIET = "quiet"  # and so not dealt in again
    KICKED = "kicked"
    LACKS_ROLE = "lacks role"  # and so unseated, or not dealt in again


# News for the channel. Each one's `kind` and fields are stored in the outbox. To add a kind, add
# it to `News` below, and mypy will ask for its case in cogs/bingo/screens/posts.py.


@dataclass(frozen=True)
class Opened(Event):
    kind = "lobby"
    role_id: int = 0  # to ping, for a scheduled night


@dataclass(frozen=True)
class NewsUndelivered(Event):
    """Some players' DMs are closed, so their news goes in the channel."""

    kind = "letter"
    letter: PlayerNews  # the field's name is stored


@dataclass(frozen=True)
class Started(Event):
    """A game has started that has no first ball to say so."""

    kind = "started"


@dataclass(frozen=True)
class Paused(Event):
    kind = "paused"


@dataclass(frozen=True)
class PauseRanOut(Event):
    kind = "pause ran out"


@dataclass(frozen=True)
class Called(Event):
    kind = "call"
    ball: int
    position: int
    one_away: int


@dataclass(frozen=True)
class Undone(Event):
    kind = "undone"
    ball: int
    voided: int = 0  # how many claims needed it


@dataclass(frozen=True)
class ClaimsOpened(Event):
    kind = "claimed"


@dataclass(frozen=True)
class ClaimsReopened(Event):
    kind = "reopened"


@dataclass(frozen=True)
class WinShown(Event):
    """The channel gets to see a card that no result is about to show, or that was self-marked."""

    kind = "shown"
    win: int  # its number


@dataclass(frozen=True)
class ClaimRejected(Event):
    kind = "rejected"


@dataclass(frozen=True)
class ClaimWithdrawn(Event):
    """The claim's maker is no longer on the server."""

    kind = "withdrawn"


@dataclass(frozen=True)
class Closing(Event):
    """A game in which a card has earned the pot is being ended."""

    kind = "closing"


@dataclass(frozen=True)
class StageWon(Event):
    kind = "result"
    stage: int
    ready: bool  # some card has the next pattern already


@dataclass(frozen=True)
class Closed(Event):
    """The game stopped without a last win."""

    kind = "closed"
    reason: Ending
    returned: int
    forfeited: bool = False  # whoever ended it got none of that


@dataclass(frozen=True)
class EndingSoon(Event):
    kind = "ending soon"


@dataclass(frozen=True)
class Extended(Event):
    kind = "extended"


@dataclass(frozen=True)
class NightEnded(Event):
    kind = "recap"


News = (
    Opened
    | NewsUndelivered
    | Started
    | Paused
    | PauseRanOut
    | Called
    | Undone
    | ClaimsOpened
    | ClaimsReopened
    | WinShown
    | ClaimRejected
    | ClaimWithdrawn
    | Closing
    | StageWon
    | Closed
    | EndingSoon
    | Extended
    | NightEnded
)


# Seats.


@dataclass(frozen=True)
class Told(Event):
    kind = "told"
    user_id: int
    letter: PlayerNews


@dataclass(frozen=True)
class Seated(Event):
    player: Player


@dataclass(frozen=True)
class Left(Event):
    player: Player
    keeps_cards: bool


@dataclass(frozen=True)
class CameBack(Event):
    player: Player


@dataclass(frozen=True)
class Redealt(Event):
    player: Player
    changed: frozenset[int]  # the slots that are new, different or gone


@dataclass(frozen=True)
class PlayerChanged(Event):
    player: Player


@dataclass(frozen=True)
class BecameCaller(Event):
    user_id: int


# Claims and scores.


@dataclass(frozen=True)
class Claimed(Event):
    """A true claim was made, or has changed."""

    win: Win


@dataclass(frozen=True)
class WinRemoved(Event):
    win: Win


@dataclass(frozen=True)
class WinnersDecided(Event):
    """A stage has been settled, or its winners have been `corrected` since."""

    stage: int
    corrected: bool = False


@dataclass(frozen=True)
class MarksRejected(Event):
    user_id: int
    slot: int
    claimed_at: float


@dataclass(frozen=True)
class FalseClaim(Event):
    so_far: int
    wait_until: float


@dataclass(frozen=True)
class ClaimTooSoon(Event):
    """A claim was not judged, because of earlier false ones."""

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
    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Finished(Event):
    """The round's last event, however it ended."""

    reason: Ending


@dataclass(frozen=True)
class ClaimTooLate(Event):
    """A claim was true for a stage that has just been won by others."""

    stage: int
