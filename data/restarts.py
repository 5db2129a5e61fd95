"""Queries on what outlasts an erasure for a few days, so that erasing never makes chips."""

import hashlib
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from data.sql import matching, upsert
from data.tables import restarts, wallets


class Restart(NamedTuple):
    chips: int
    daily_until: float


def mark(user_id: int) -> str:
    return hashlib.sha256(b"restart %d" % user_id).hexdigest()


def keep(db: Connection, user_id: int, *, most: int, now: float, until: float) -> None:
    """Remember those of a person's wallets that a fresh start would improve."""
    theirs = select(wallets).where(wallets.c.user_id == user_id).order_by(wallets.c.guild_id)
    for wallet in db.execute(theirs.with_for_update()).all():
        facts = Restart(min(wallet.balance, most), wallet.daily_until or 0)
        if facts.chips < most or facts.daily_until > now:
            key = {"mark": mark(user_id), "guild_id": wallet.guild_id}
            upsert(db, restarts, {**key, **facts._asdict(), "until": until})


def get(db: Connection, guild_id: int, user_id: int, now: float) -> Restart | None:
    which = matching(restarts, mark=mark(user_id), guild_id=guild_id), restarts.c.until > now
    row = db.execute(select(restarts.c.chips, restarts.c.daily_until).where(*which)).first()
    return None if row is None else Restart(*row)


def set_chips(db: Connection, guild_id: int, user_id: int, chips: int) -> None:
    which = matching(restarts, mark=mark(user_id), guild_id=guild_id)
    db.execute(update(restarts).where(which).values(chips=chips))


def remove(db: Connection, guild_id: int, user_id: int) -> None:
    db.execute(delete(restarts).where(matching(restarts, mark=mark(user_id), guild_id=guild_id)))


def expire(db: Connection, now: float) -> None:
    db.execute(delete(restarts).where(restarts.c.until <= now))
