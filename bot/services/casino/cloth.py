"""Everything that one player has on the tables of a server."""

from bot.services import wallet
from bot.services.casino.shared import seating, upkeep
from bot.services.request import Request
from data import plays, shared
from data.database import Connection


def raise_chips(db: Connection, request: Request, wanted: int) -> int:
    """Take down a player's bets until their balance is `wanted`, or no more can come down.

    Return the chips taken down. Tables are locked before the wallet, as they are for a bet.
    """
    member = {"guild_id": request.guild_id, "user_id": request.user_id}
    tables = upkeep.tables_of(db, **member)
    session, turn = plays.craps_session(db, **member)
    short = wanted - wallet.lock(db, request)
    if freed := session.free(session.game, short):
        session.take_down(())  # so that **Again** does not repeat what came down
        plays.save_craps_session(db, request.guild_id, request.user_id, session, turn)
    for table in tables:
        for seat in shared.seats(db, table_id=table.id, user_id=request.user_id):
            if more := table.state.free(seat.hand, short - freed):
                freed += more
                shared.save_seat(db, seat)
                seating.store(db, table, request.now)
    if freed:
        wallet.move(db, request, freed, "forced take-down")
    return freed
