"""What is kept about a person or a server, and getting rid of it."""

from collections.abc import Collection
from typing import Any

from bot.services.hall import clockwork
from bot.services.hall import round as stored
from bot.services.wallet import DAY
from data import guilds, personal, plays, rounds, seats
from data.database import Connection
from data.shards import Shards

KEPT_FOR = 30 * DAY
_NOBODY = "a former player"


def export(db: Connection, user_id: int) -> dict[str, Any]:
    return {"user_id": user_id, **personal.export(db, user_id)}


def erase(db: Connection, user_id: int) -> list[int]:
    """Forget someone on every server. Returns the running games that they were part of."""
    running = []
    for round_id in sorted(
        {*rounds.live_for_player(db, user_id, left=True), *rounds.hosted_by(db, user_id)}
    ):
        round_ = stored.find(db, round_id, lock=True)
        if round_ is None:
            continue
        if not round_.over:
            running.append(round_id)
        everyone = seats.everyone(db, round_id)
        if any(player.user_id == user_id for player in everyone):
            # Left in the pot, their chips could be won back on top of a new starting balance.
            round_.pot -= round_.pot // len(everyone)
            round_.had_rivals |= len(everyone) > 1 and round_.state is not stored.State.LOBBY
        if round_.host_id == user_id:
            others = [p for p in everyone if p.seated and p.user_id != user_id]
            heir = (others[0].user_id, others[0].name) if others and not round_.over else None
            round_.host_id, round_.host_name = heir or (0, _NOBODY)
        stored.save(db, round_)
    personal.erase(db, user_id)
    return running


def joined(db: Connection, guild_id: int) -> None:
    guilds.set_left(db, [guild_id], None)


def removed(db: Connection, guild_id: int, now: float) -> None:
    guilds.set_left(db, [guild_id], now)
    for round_id in rounds.live_in_guild(db, guild_id):
        clockwork.abandon(db, round_id, now)


def take_roll(db: Connection, shards: Shards, present: Collection[int], now: float) -> None:
    """Catch up with servers that added or removed the bot while it was not running."""
    staying = {guild_id for guild_id, left_at in guilds.known(db, shards) if left_at is None}
    guilds.set_left(db, set(present) - staying, None)
    for guild_id in sorted(staying - set(present)):
        removed(db, guild_id, now)


def sweep(db: Connection, shards: Shards, now: float) -> float:
    """Delete whatever has been kept long enough. Returns when to sweep next."""
    next_sweep = now + DAY
    for guild_id, left_at in guilds.known(db, shards):
        if left_at is None:
            continue
        if left_at + KEPT_FOR <= now + clockwork.EPSILON:
            guilds.erase(db, guild_id)
        else:
            next_sweep = min(next_sweep, left_at + KEPT_FOR)
    rounds.delete_finished(db, now - KEPT_FOR)
    plays.delete_in_dms(db, now - KEPT_FOR)
    return next_sweep
