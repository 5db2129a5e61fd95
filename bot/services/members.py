"""People who have left a server."""

from bot.services.bingo import leavers
from data import records
from data.database import Connection


def left(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Take someone who has left a server out of its games and leaderboards."""
    leavers.unseat(db, guild_id, user_id, now)
    records.set_away(db, guild_id, [user_id], True)
