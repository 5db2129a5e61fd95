"""Opening a shared table, keeping its time and closing it."""

from dataclasses import replace
from typing import Any

from bot.rules.casino.shared import IDLE_SECONDS
from bot.rules.errors import RuleError
from bot.rules.message import term
from bot.services import outbox, server_settings
from bot.services.casino import plays
from bot.services.casino.shared import seating
from bot.services.casino.shared.seating import TablePost, View
from bot.services.request import AlreadyHandledError, Request
from bot.services.scheduler import EPSILON
from data import outbox as posts
from data import plays as stored
from data import shared, timers
from data.database import Connection
from data.shared import SharedTable
from data.timers import Timer, TimerKind

_REDRAW_SECONDS = 2  # between edits of its message, since Discord allows five in five seconds


def open_table(db: Connection, request: Request, game: str) -> int:
    """Open a table in this channel, or move the one that is open to its foot. Return its ID."""
    server_settings.admit(db, request, game)
    place, now = (request.guild_id, request.channel_id), request.now
    state = shared.GAMES[game](due_at=now + IDLE_SECONDS)
    new = SharedTable(request.id, *place, game, state)
    added = shared.add(db, new)
    table = shared.find(db, channel_id=request.channel_id, lock=True) or new
    if not added and table.id == request.id:
        raise AlreadyHandledError
    if table.game != game:
        raise RuleError(
            "This channel has a {game} table. Open yours in a thread or another channel.",
            game=term("game", table.game),
        )
    if added:
        plays.begin(db, request, game)  # this play has the table's ID, and names its opener
    seating.store(db, table, now)
    outbox.withdraw(db, posts.find(db, table.id, [TablePost.kind]), now)
    post(db, table, now + outbox.REPLY_SECONDS)
    return table.id


def open_here(db: Connection, channel_id: int, game: str) -> int | None:
    table = shared.find(db, channel_id=channel_id, game=game)
    return table.id if table else None


def view(db: Connection, table_id: int) -> View | None:
    table = shared.find(db, id=table_id)
    if table is None:
        return None
    rules = server_settings.load(db, table.guild_id)
    return View(table, shared.seats(db, table_id=table_id), rules.stake_limit if rules.chips else 0)


def post(db: Connection, table: SharedTable[Any], due_at: float) -> None:
    outbox.post(db, table, TablePost(table.game), due_at, in_order=False, gap=_REDRAW_SECONDS)


def advance(db: Connection, table_id: int, now: float) -> None:
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        timers.clear(db, TimerKind.TABLE, table_id)
    elif table.state.due_at > now + EPSILON:
        timers.put(db, Timer(TimerKind.TABLE, table_id, table.guild_id, table.state.due_at))
    elif table.state.live:
        seating.take_turn(db, table, table.state.time_up, now)
        seating.store(db, table, now)
    else:
        close(db, table_id, now)


def recover(db: Connection, table_id: int, now: float) -> None:
    if table := shared.find(db, id=table_id, lock=True):
        before = replace(table.state)
        table.state.recover(now)
        if table.state != before:
            seating.store(db, table, now)


def close(db: Connection, table_id: int, now: float) -> None:
    """Play out the bets, so that none is stranded or spared, and remove the table."""
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        return
    seating.pay(db, table, table.state.play_out(seating.seats_to_play(db, table), now), now)
    shared.remove(db, table_id)
    timers.clear(db, TimerKind.TABLE, table_id)
    outbox.redraw(db, table, [TablePost], now)


def close_for(db: Connection, request: Request, table_id: int) -> str:
    """Close a table for its opener or a moderator, and return its game."""
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        raise RuleError("That table has closed already. `/table` opens another.")
    opening = stored.get(db, table_id)
    if not request.moderator and (opening is None or opening.user_id != request.user_id):
        raise RuleError("Only whoever opened this table, or a moderator, can close it.")
    close(db, table_id, request.now)
    return table.game
