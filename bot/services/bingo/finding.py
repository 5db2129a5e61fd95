"""Finding the round that someone means."""

from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from data import rounds
from data.database import Connection


class GameOverError(RuleError):
    def __init__(self) -> None:
        super().__init__("That game is over. Open a new one with `/hall open`.")


class NoGameError(RuleError):
    def __init__(self) -> None:
        super().__init__("There is no bingo game here. Open one with `/hall open`.")


def kept(db: Connection, round_id: int, *, lock: bool = False) -> Round:
    """A round that may be over, but has not been deleted."""
    round_ = rounds.get(db, round_id, lock=lock)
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


def here(db: Connection, channel_id: int) -> Round:
    return live(db, in_channel(db, channel_id))
