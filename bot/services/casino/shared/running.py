"""Opening a shared table, keeping its time and closing it."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Any

from bot.rules.casino.shared import IDLE_SECONDS, Seat
from bot.rules.errors import RuleError
from bot.rules.message import Message, Value, joined, message, plural, term
from bot.rules.rights import Action
from bot.services import outbox, questions, server_settings
from bot.services.casino import plays
from bot.services.casino.shared import seating
from bot.services.casino.shared.seating import TablePost, View
from bot.services.request import AlreadyHandledError, Request
from bot.services.scheduler import EPSILON
from data import outbox as posts
from data import shared, timers
from data.database import Connection
from data.outbox import Post
from data.shared import SharedTable
from data.timers import Timer, TimerKind
from data.typed_json import from_json, to_json

_REDRAW_SECONDS = 2  # between edits of its message, since Discord allows five in five seconds
_MAX_NAMED = 20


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
    return View(table, seating.queue(db, table), rules.stake_limit if rules.chips else 0)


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
        close(db, table, now)


def recover(db: Connection, table_id: int, now: float) -> None:
    if table := shared.find(db, id=table_id, lock=True):
        before = replace(table.state)
        table.state.recover(now)
        if table.state != before:
            seating.store(db, table, now)


def close(db: Connection, table: SharedTable[Any], now: float) -> TablePost:
    """Play out the bets, so that none is stranded or spared, and remove the table."""
    payouts, closing = table.state.play_out(seating.seats_to_play(db, table), now)
    seating.pay(db, table, payouts, now)
    shared.remove(db, table.id)
    timers.clear(db, TimerKind.TABLE, table.id)
    outbox.redraw(db, table, [TablePost], now)
    content = TablePost(table.game, closing if closing.players else None)
    for kept in posts.find(db, table.id, [TablePost.kind]):
        posts.save(db, replace(kept, detail=to_json(content)))
    return content


def closed_post(db: Connection, post_id: str) -> TablePost | None:
    """Return what a closed table's post is to show. The table's own rows have gone by then."""
    kept = posts.get(db, post_id)
    return from_json(TablePost, kept.detail) if kept else None


def post_again(db: Connection, deleted: Post, now: float) -> None:
    """Replace a deleted message, unless its table has closed with nothing to show."""
    if table := shared.find(db, id=deleted.subject):
        post(db, table, now)
    elif from_json(TablePost, deleted.detail).closing:
        posts.add(db, [replace(deleted, id=token_hex(12), message_id=None, digest="", due_at=now)])
        outbox.plan(db, deleted.subject, deleted.queue)


def lose_channel(db: Connection, refused: Post, now: float) -> None:
    if table := shared.find(db, id=refused.subject, lock=True):
        close(db, table, now)
    posts.remove(db, [refused.id])


def _close_question(game: str, betting: Sequence[Seat[Any]]) -> Message:
    user_ids = sorted(seat.user_id for seat in betting)  # the queue's order changes by itself
    names: list[Value] = [f"<@{user_id}>" for user_id in user_ids[:_MAX_NAMED]]
    if more := len(user_ids[_MAX_NAMED:]):
        names.append(plural("and {n} more", "and {n} more", more))
    question = message(
        "Close this {game} table? These players' bets will be played out at once: {who}.",
        game=term("game", game),
        who=joined(names),
    )
    chips = sum(seat.hand.at_stake for seat in betting)
    stakes = plural("{n} chip is at stake.", "{n} chips are at stake.", chips) if chips else ""
    return joined((question, stakes), " ")


def close_for(db: Connection, request: Request, table_id: int) -> TablePost:
    """Close a table for someone who may. Ask first if it has bets."""
    table = shared.find(db, id=table_id, lock=True)
    if table is None:
        raise RuleError("That table has closed already. `/table` opens another.")
    seating.check(db, request, Action.CONTROL, table)
    if betting := [seat for seat in shared.seats(db, table_id=table_id) if seat.hand.bets]:
        label = message("Close the table")
        questions.confirm(request, _close_question(table.game, betting), label)
    return close(db, table, request.now)
