"""What is kept about a person or a server, and getting rid of it."""

from collections.abc import Collection
from typing import Any

from bot.services.bingo import outbox
from bot.services.bingo.changes import commit
from bot.services.scheduler import EPSILON
from bot.services.wallet import DAY
from data import guilds, personal, plays, rounds, seats, timers
from data.database import Connection
from data.shards import Shards
from data.timers import Timer, TimerKind

KEPT_FOR = 30 * DAY
# A server that added the bot back while it was down has to be seen before anything is swept.
_GRACE = 600


def export(db: Connection, user_id: int) -> dict[str, Any]:
    return {"user_id": user_id, **personal.export(db, user_id)}


def erase(db: Connection, user_id: int, now: float) -> None:
    """Forget someone on every server."""
    games = {*rounds.live_for_player(db, user_id, left=True), *rounds.hosted_by(db, user_id)}
    for round_id in sorted(games):
        if round_ := rounds.get(db, round_id, lock=True):
            commit(db, round_, round_.forget(user_id, seats.load(db, round_)), now)
    personal.erase(db, user_id)


def joined(db: Connection, guild_id: int) -> None:
    guilds.set_left(db, [guild_id], None)


def removed(db: Connection, guild_id: int, now: float) -> None:
    guilds.set_left(db, [guild_id], now)
    for round_id in rounds.live_in_guild(db, guild_id):
        outbox.abandon(db, round_id, now)


def take_roll(db: Connection, shards: Shards, present: Collection[int], now: float) -> None:
    """Catch up with servers that added or removed the bot while it was not running."""
    staying = {
        guild_id for guild_id, left_at in guilds.known(db, shards).items() if left_at is None
    }
    guilds.set_left(db, set(present) - staying, None)
    for guild_id in sorted(staying - set(present)):
        removed(db, guild_id, now)


def _sweep_at(db: Connection, shard_id: int, due_at: float) -> None:
    timers.put(db, Timer(TimerKind.SWEEP, shard_id, Shards.a_server_on(shard_id), due_at))


def sweep_soon(db: Connection, shard_id: int, now: float) -> None:
    _sweep_at(db, shard_id, now + _GRACE)


def sweep(db: Connection, shard_id: int, shards: Shards, now: float) -> None:
    """Delete whatever has been kept long enough."""
    next_sweep = now + DAY
    for guild_id, left_at in guilds.known(db, shards).items():
        if left_at is None:
            continue
        if left_at + KEPT_FOR <= now + EPSILON:
            guilds.erase(db, guild_id)
        else:
            next_sweep = min(next_sweep, left_at + KEPT_FOR)
    rounds.delete_finished(db, now - KEPT_FOR)
    plays.delete_in_dms(db, now - KEPT_FOR)
    _sweep_at(db, shard_id, next_sweep)
