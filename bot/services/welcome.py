"""The one post that greets a server."""

from dataclasses import dataclass
from types import SimpleNamespace

from bot.services import outbox, server_settings
from data.database import Connection


@dataclass(frozen=True)
class Greeting:
    kind = "welcome"


def greet(db: Connection, guild_id: int, channel_id: int, joined_at: float, now: float) -> None:
    """Post the greeting, unless this joining of the server has had one."""
    if server_settings.claim_welcome(db, guild_id, joined_at):
        place = SimpleNamespace(id=guild_id, guild_id=guild_id, channel_id=channel_id)
        outbox.post(db, place, Greeting(), now)
