"""Queries on rounds, and on what they have to post."""

from collections.abc import Sequence

from sqlalchemy import Connection, RowMapping, bindparam, delete, insert, select, update

from data.shards import Shards
from data.sql import Row, Values, insert_new, matching
from data.tables import players, posts, rounds

_BY_ID = select(rounds).where(rounds.c.id == bindparam("round_id"))
_BY_ID_LOCKED = _BY_ID.with_for_update(key_share=True)
_SAVE = update(rounds).where(rounds.c.id == bindparam("round_id"))
_LIVE = rounds.c.live_channel_id.is_not(None)


def add(db: Connection, values: Values) -> bool:
    """False if the channel already has a game."""
    return insert_new(db, rounds, values)


def get(db: Connection, round_id: int, *, lock: bool = False) -> RowMapping | None:
    """With `lock`, other writers of this round wait until the transaction ends."""
    return db.execute(_BY_ID_LOCKED if lock else _BY_ID, {"round_id": round_id}).mappings().first()


def save(db: Connection, round_id: int, values: Values) -> None:
    db.execute(_SAVE, {"round_id": round_id, **values})


def live_in_channel(db: Connection, channel_id: int) -> int | None:
    found: int | None = db.scalar(select(rounds.c.id).where(rounds.c.live_channel_id == channel_id))
    return found


def live_in_guild(db: Connection, guild_id: int) -> Sequence[int]:
    query = select(rounds.c.id).where(_LIVE, rounds.c.guild_id == guild_id)
    return db.scalars(query.order_by(rounds.c.id)).all()


def live_for_player(db: Connection, user_id: int, *, left: bool = False) -> Sequence[int]:
    """With `left`, the games that they have walked out of as well."""
    query = select(rounds.c.id).join(players).where(_LIVE, players.c.user_id == user_id)
    query = query if left else query.where(players.c.seated)
    return db.scalars(query.order_by(rounds.c.id)).all()


def hosted_by(db: Connection, user_id: int) -> Sequence[int]:
    return db.scalars(select(rounds.c.id).where(rounds.c.host_id == user_id)).all()


def of_night(db: Connection, guild_id: int, night_id: int) -> Sequence[int]:
    query = select(rounds.c.id).where(matching(rounds, guild_id=guild_id, night_id=night_id))
    return db.scalars(query.order_by(rounds.c.id)).all()


def agenda(db: Connection, shards: Shards) -> Sequence[Row]:
    """The ID, server and waking time of every round with something left to do, soonest first."""
    query = select(rounds.c.id, rounds.c.guild_id, rounds.c.wake_at).order_by(rounds.c.wake_at)
    return db.execute(query.where(rounds.c.wake_at >= 0, shards.where(rounds.c.guild_id))).all()


def delete_finished(db: Connection, before: float) -> None:
    db.execute(delete(rounds).where(rounds.c.wake_at.is_(None), rounds.c.due_at < before))


def add_post(db: Connection, round_id: int, number: int, kind: str, detail: Values) -> None:
    db.execute(
        insert(posts), {"round_id": round_id, "number": number, "kind": kind, "detail": detail}
    )


def posts_of(db: Connection, round_id: int) -> Sequence[RowMapping]:
    query = select(posts.c.number, posts.c.kind, posts.c.detail, posts.c.message_id)
    query = query.where(posts.c.round_id == round_id).order_by(posts.c.number)
    return db.execute(query).mappings().all()


def set_post_message(db: Connection, round_id: int, number: int, message_id: int) -> None:
    which = matching(posts, round_id=round_id, number=number)
    db.execute(update(posts).where(which), {"message_id": message_id})


def delete_posts(db: Connection, round_id: int, numbers: Sequence[int]) -> None:
    db.execute(delete(posts).where(posts.c.round_id == round_id, posts.c.number.in_(numbers)))
