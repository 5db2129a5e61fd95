"""The language that each member reads, which Discord gives only with a command or a tap."""

from bot.services.request import Request
from data import members
from data.database import Connection


def remember(db: Connection, request: Request, guild_id: int | None = None) -> None:
    """Save a person's language. `guild_id` is the game's server, as a DM has none."""
    member = guild_id or request.guild_id, request.user_id
    members.save_language(db, *member, request.name, request.language)


def of_member(db: Connection, guild_id: int, user_id: int) -> str:
    return members.languages(db, [user_id])[guild_id, user_id]
