"""Finding the round that someone means."""

from bot.rules.bingo.players import NOBODY
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.message import mark, message, public
from bot.services import server_settings
from bot.services.request import DM, Request
from data import roles, rounds
from data.database import Connection
from data.roles import Role

_LATELY = 3600


class GameOverError(RuleError):
    def __init__(self) -> None:
        super().__init__(mark("That game is over. Open a new one with `/hall open`."))


class NoGameError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            mark(
                "There is no bingo game here. Open one with `/hall open` or, to go on with a "
                "night, press **{next_round}** under its last result."
            ),
            next_round=public(message("Next round")),
        )


def stored(db: Connection, round_id: int, *, lock: bool = False) -> Round:
    """Return a round that may be over, but has not been deleted."""
    round_ = rounds.get(db, round_id, lock=lock)
    if round_ is None:
        raise GameOverError
    return round_


def live(db: Connection, round_id: int, *, lock: bool = False) -> Round:
    round_ = stored(db, round_id, lock=lock)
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


def just_played(db: Connection, request: Request) -> Round | None:
    """Return the game that just ended in this channel or, from a DM, for this player."""
    player = request.user_id if request.guild_id == DM else None
    round_id = rounds.last_played(db, request.now - _LATELY, request.channel_id, player)
    return rounds.get(db, round_id) if round_id else None


def to_look_at(db: Connection, request: Request) -> Round:
    """Return the game under way here or, between games, the last one."""
    round_id = rounds.live_in_channel(db, request.channel_id)
    round_ = rounds.get(db, round_id) if round_id else None
    if found := round_ if round_ and round_.started else just_played(db, request) or round_:
        return found
    raise NoGameError


def latest_of_night(db: Connection, round_: Round) -> Round:
    """Return the night's latest round, which has its plan and its hosts as they are now."""
    latest_id = rounds.of_night(db, round_.guild_id, round_.night_id)[-1]
    return round_ if latest_id == round_.id else stored(db, latest_id)


def cohosts(db: Connection, round_id: int) -> list[tuple[int, str]]:
    return list(roles.holders(db, round_id, Role.COHOST).items())


def check_control(
    db: Connection, request: Request, round_: Round, *, over_results: bool = False
) -> None:
    """Refuse anyone without the night's controls. A bar takes them from all but a moderator.

    Anyone may carry on a night that has lost its host, but that gives no power `over_results`.
    """
    round_ = latest_of_night(db, round_) if round_.over else round_
    trusted = request.moderator or request.user_id in roles.holders(db, round_.id, Role.COHOST)
    round_.check_control(request.user_id, trusted)
    if over_results and round_.over and round_.host_id == NOBODY and not trusted:
        raise RuleError(
            "That night has no host now, so this takes a co-host or **Manage Messages**. "
            "`/hall open` begins another."
        )
    if not request.moderator:
        server_settings.check_not_barred(db, round_.guild_id, request.user_id)
