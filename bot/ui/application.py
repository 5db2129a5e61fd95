"""Keep one bot from running on another's database.

It would find itself in none of the servers, end their games, and in time delete their data.
"""

from typing import TYPE_CHECKING

from bot.ui.limits import MAX_GUILDS_LISTED
from data import application
from data.application import Owner
from data.database import Database
from data.errors import UnusableDatabaseError

if TYPE_CHECKING:  # commands that need no token import this, and discord.py is slow
    from discord.http import HTTPClient

PORTAL = "https://discord.com/developers/applications"


class OtherBotError(UnusableDatabaseError):
    def __init__(self, db: Database, owner: Owner, application_id: int) -> None:
        if owner.application_id:
            whose = f"belongs to application {owner.application_id}"
        else:
            whose = "has data only for servers that this bot is not in"
        super().__init__(
            f"This token is for another bot (application {application_id}): {db} {whose}. "
            "Nothing was changed.\n"
            "- To go on with the bot that you had, copy .env from its old folder, or press Reset "
            f"Token at {bot_page(owner)} and use that token.\n"
            "- To move the data to this bot, run `bingohall change-bot`.\n"
            "- To start afresh and leave the data alone, set BINGOHALL_DATABASE_URL to a new file."
        )


def bot_page(owner: Owner) -> str:
    return f"{PORTAL}/{owner.application_id}/bot" if owner.application_id else PORTAL


def exists(db: Database) -> bool:
    """Return whether the database can be read without creating it. A lost one is refused."""
    db.check_files()
    return db.path is None or db.path.exists()


async def read_owner(db: Database) -> Owner | None:
    """Return whose database this is, or None if it is new. This writes nothing."""
    return await db.read(application.owner) if exists(db) else None


async def servers_of(http: "HTTPClient") -> set[int]:
    """Ask which servers the bot is in. Unlike the gateway's answer, this covers every shard."""
    found: set[int] = set()
    while True:
        page = await http.get_guilds(
            MAX_GUILDS_LISTED, after=max(found, default=None), with_counts=False
        )
        found |= {int(guild["id"]) for guild in page}
        if len(page) < MAX_GUILDS_LISTED:
            return found


async def check_bot(db: Database, http: "HTTPClient", application_id: int) -> None:
    """Refuse a bot that is not the database's own. One with no servers has nothing to lose."""
    owner = await read_owner(db)
    if owner is None or not owner.servers or owner.application_id == application_id:
        return
    if owner.application_id is not None or owner.servers.isdisjoint(await servers_of(http)):
        raise OtherBotError(db, owner, application_id)
