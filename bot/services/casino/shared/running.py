"""Opening a shared table, keeping its time and closing it."""

from bot.rules.casino.shared import IDLE_SECONDS
from bot.rules.casino.shared_craps import SharedDice
from bot.rules.errors import RuleError
from bot.rules.message import term
from bot.services import server_settings
from bot.services.casino.shared import seating
from bot.services.casino.shared.seating import REDRAW, View
from bot.services.request import AlreadyHandledError, Request
from bot.services.scheduler import EPSILON
from data import shared, timers
from data.database import Connection
from data.shared import SharedTable
from data.timers import TimerKind

_REPLY_SECONDS = 5  # for the opening reply to become the table's message


def open_table(db: Connection, request: Request, game: str) -> View:
    """Open a table in this channel, or return the one that is open."""
    server_settings.admit(db, request, game)
    place, now = (request.guild_id, request.channel_id), request.now
    state = shared.GAMES[game](due_at=now + IDLE_SECONDS)
    new = SharedTable(request.id, *place, game, state, shown_at=now + _REPLY_SECONDS)
    added = shared.add(db, new)
    table = shared.find(db, channel_id=request.channel_id, lock=True) or new
    if not added and table.id == request.id:
        raise AlreadyHandledError
    if table.game != game:
        raise RuleError(
            "This channel has a {game} table. Open yours in a thread or another channel.",
            game=term("game", table.game),
        )
    seating.store(db, table, changed=False)
    return View(table, shared.seats(db, table_id=table.id))


def open_here(db: Connection, channel_id: int, game: str) -> int | None:
    table = shared.find(db, channel_id=channel_id, game=game)
    return table.id if table else None


def advance(db: Connection, table_id: int, now: float) -> View | None:
    """Do what is due. Return the table if its message is to be redrawn now."""
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        timers.clear(db, TimerKind.TABLE, table_id)
        return None
    if due := table.state.due_at <= now + EPSILON:
        if not table.state.live:
            return close(db, table_id, now)
        seating.take_turn(db, table, table.state.time_up, now)
    redraw = (due or table.edition != table.shown) and table.shown_at + REDRAW <= now + EPSILON
    if redraw:
        table.shown_at = now
    seating.store(db, table, changed=due)
    return View(table, shared.seats(db, table_id=table_id)) if redraw else None


def moved(db: Connection, request: Request, view: View, message_id: int) -> int:
    """Make the reply to `/table` the table's message. Return the one before, or 0."""
    table = shared.find(db, id=view.table.id, lock=True)
    if table is None:
        return 0
    before = table.message_id
    table.shown, table.message_id, table.shown_at = view.table.edition, message_id, request.now
    seating.store(db, table, changed=False)
    return before


def recover(db: Connection, table_id: int, now: float) -> None:
    """Give the shooter a full wait again, since they could not roll while the bot was away."""
    table = shared.find(db, id=table_id, lock=True)
    if table and isinstance(table.state, SharedDice):
        table.state.restart_wait(now)
        seating.store(db, table)


def shown(db: Connection, table_id: int, edition: int, message_id: int, replaces: int) -> None:
    """Record the edition shown, unless the table has moved on from the message it `replaces`."""
    table = shared.find(db, id=table_id, lock=True)
    if table and replaces == table.message_id:
        table.shown, table.message_id = edition, message_id
        seating.store(db, table, changed=False)


def close(db: Connection, table_id: int, now: float) -> View | None:
    """Play out the bets, so that none is stranded or spared, and remove the table."""
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        return None
    while table.state.live:
        seating.take_turn(db, table, table.state.play, now)
    shared.remove(db, table_id)
    timers.clear(db, TimerKind.TABLE, table_id)
    return View(table, [], closed=True)
