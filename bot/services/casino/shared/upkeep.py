"""What shared tables do when a player is barred or erased."""

from typing import Any

from bot.rules.casino.shared_craps import SharedDice
from bot.services.casino.shared import seating
from data import shared
from data.database import Connection
from data.shared import SharedTable


def tables_of(db: Connection, **player: int) -> list[SharedTable[Any]]:
    """Lock and return the tables where a player has a seat."""
    table_ids = sorted(seat.table_id for seat in shared.seats(db, **player))
    return [table for each in table_ids if (table := shared.find(db, id=each, lock=True))]


def forget(db: Connection, user_id: int, now: float) -> None:
    """Unseat a person. Their bets go with the rest of their chips."""
    for table in tables_of(db, user_id=user_id):
        shared.unseat(db, table.id, [user_id])
        seating.store(db, table, now)


def bar_changed(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Send someone to the back of the queue for the dice. Their bets stay up."""
    for table in tables_of(db, guild_id=guild_id, user_id=user_id):
        seats = shared.seats(db, table_id=table.id)
        theirs = next((seat for seat in seats if seat.user_id == user_id), None)
        if theirs and isinstance(table.state, SharedDice):
            if theirs is seats[0]:
                table.state.restart_wait(now)
            theirs.place = seats[-1].place + 1
            shared.save_seat(db, theirs)
            seating.store(db, table, now)
