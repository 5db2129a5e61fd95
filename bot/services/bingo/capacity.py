"""How many games one person, one server and the whole bot may have open."""

from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from data import rounds
from data.database import Connection

MOST_FOR_A_HOST, MOST_FOR_A_SERVER = 10, 25
# Each call is posted and later deleted, and calls go first. This leaves half of the bot's 40
# requests a second for DMs, and for the deletions when nobody is waiting for one.
MOST_CALLS_A_SECOND = 20


def check_room(db: Connection, round_: Round, *, new: bool) -> None:
    """Refuse a new game, or a quicker pace, that would spoil things for others."""
    others = [game for game in rounds.open_games(db) if game.id != round_.id]
    if new and sum(game.host_id == round_.host_id for game in others) >= MOST_FOR_A_HOST:
        raise RuleError(
            f"You have {MOST_FOR_A_HOST} games open, which is the limit for one host. "
            "Close one with `/hall end` first."
        )
    if new and sum(game.guild_id == round_.guild_id for game in others) >= MOST_FOR_A_SERVER:
        raise RuleError(
            f"This server has {MOST_FOR_A_SERVER} games open, which is its limit. "
            "Join one of those, or close one with `/hall end`."
        )
    calls = sum(1 / game.pace for game in others if game.bot_calls) + 1 / round_.pace
    if round_.options.bot_calls and calls > MOST_CALLS_A_SECOND:
        raise RuleError(
            "I am calling as many games as Discord lets me keep up with, so I cannot take "
            f"{'another' if new else 'a quicker pace'} just now. Try again in a few minutes."
        )
