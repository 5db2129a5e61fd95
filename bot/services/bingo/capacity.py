"""How many games one person, one server and the whole bot may have open."""

from bot.rules.bingo.players import NOBODY
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.message import message
from bot.services import server_settings
from bot.services.request import Request
from data import rounds
from data.database import Connection

MOST_FOR_A_MEMBER = 3  # on one server, without Manage Messages or a host role
MOST_FOR_A_HOST = 10  # on all servers together
MOST_FOR_A_SERVER = 25
# Each call is posted and later deleted, and calls go first. This leaves half of the bot's 40
# requests a second for DMs, and for the deletions when nobody is waiting for one.
MOST_CALLS_A_SECOND = 20
_NO_NEW_GAME = message(
    "I am calling as many games as Discord lets me keep up with, so I cannot take another just "
    "now. Try again in a few minutes."
)
_NO_QUICKER_PACE = message(
    "I am calling as many games as Discord lets me keep up with, so I cannot take a quicker pace "
    "just now. Try again in a few minutes."
)


class NoRoomError(RuleError):
    """A limit has been reached, and there will be room when another game ends."""


def _too_many(games: int) -> NoRoomError:
    return NoRoomError(
        message(
            "You have {most_for_a_host} games open, which is the limit for one host. Close one "
            "with `/hall end` first.",
            most_for_a_host=games,
        )
    )


def check_room(db: Connection, request: Request, round_: Round, *, new: bool) -> None:
    """Refuse a new game, or a quicker pace, that would spoil things for others."""
    others = [game for game in rounds.open_games(db) if game.id != round_.id]
    hosted = new and round_.host_id != NOBODY
    theirs = [game for game in others if hosted and game.host_id == round_.host_id]
    if len(theirs) >= MOST_FOR_A_HOST:
        raise _too_many(MOST_FOR_A_HOST)
    here = sum(game.guild_id == round_.guild_id for game in theirs)
    if here >= MOST_FOR_A_MEMBER and not server_settings.load(db, round_.guild_id).trusts(request):
        raise _too_many(here)
    if new and sum(game.guild_id == round_.guild_id for game in others) >= MOST_FOR_A_SERVER:
        raise NoRoomError(
            message(
                "This server has {most_for_a_server} games open, which is its limit. Join one of "
                "those, or close one with `/hall end`.",
                most_for_a_server=MOST_FOR_A_SERVER,
            )
        )
    calls = sum(1 / game.pace for game in others if game.bot_calls) + 1 / round_.pace
    if round_.options.bot_calls and calls > MOST_CALLS_A_SECOND:
        raise NoRoomError(_NO_NEW_GAME if new else _NO_QUICKER_PACE)
