"""What has gone wrong with a round's voice. Its host hears of each thing once."""

from enum import StrEnum

from sqlalchemy import Connection, select

from data.sql import insert_new, matching
from data.tables import rounds, voice_troubles


class Trouble(StrEnum):
    """A problem with speaking the calls. The values are stored."""

    NOT_INSTALLED = "extra"
    NO_CHANNEL = "gone"
    NO_PERMISSION = "denied"
    FULL = "full"
    BUSY = "busy"
    KICKED = "kicked"
    LOST = "lost"


def note(db: Connection, round_id: int, trouble: Trouble) -> bool:
    """Record a voice problem. Return False if it was already recorded."""
    kept = db.scalar(select(rounds.c.id).where(rounds.c.id == round_id))
    return bool(kept) and insert_new(db, voice_troubles, {"round_id": round_id, "trouble": trouble})


def noted(db: Connection, round_id: int) -> set[Trouble]:
    query = select(voice_troubles.c.trouble).where(matching(voice_troubles, round_id=round_id))
    return set(map(Trouble, db.scalars(query)))
