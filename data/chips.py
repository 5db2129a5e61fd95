"""Queries on wallets and the ledger. A balance changes only together with a ledger row."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    FromClause,
    Subquery,
    bindparam,
    cast,
    func,
    insert,
    select,
    true,
    union_all,
    update,
)

from data.sql import insert_new, matching
from data.tables import craps_tables, ledger, players, rounds, table_seats, wallets


class WalletKey(NamedTuple):
    guild_id: int
    user_id: int


def balance(db: Connection, guild_id: int, user_id: int, *, lock: bool = False) -> int | None:
    """Return a balance. With `lock`, nobody else can change it until the transaction ends."""
    query = select(wallets.c.balance).where(matching(wallets, guild_id=guild_id, user_id=user_id))
    found: int | None = db.scalar(query.with_for_update() if lock else query)
    return found


def add_wallet(db: Connection, guild_id: int, user_id: int) -> bool:
    return insert_new(db, wallets, {"guild_id": guild_id, "user_id": user_id, "balance": 0})


def move(
    db: Connection, member: WalletKey, amount: int, *, ref: int, reason: str, now: float
) -> int:
    """Add to a balance, and return it. Constraints refuse an overdraft, and the same move twice."""
    key = member._asdict()
    db.execute(insert(ledger), {**key, "ref": ref, "reason": reason, "amount": amount, "at": now})
    change = update(wallets).where(matching(wallets, **key))
    change = change.values(balance=wallets.c.balance + amount)
    return int(db.execute(change.returning(wallets.c.balance)).scalar_one())


def pay(
    db: Connection, guild_id: int, amounts: Mapping[int, int], *, ref: int, reason: str, now: float
) -> None:
    """Add to many balances, by user. Wallets are always locked in the order of their owners."""
    paid = sorted((user_id, amount) for user_id, amount in amounts.items() if amount)
    if not paid:
        return
    entry = {"guild_id": guild_id, "ref": ref, "reason": reason, "at": now}
    db.execute(insert(ledger), [{**entry, "user_id": user, "amount": n} for user, n in paid])
    change = update(wallets).where(matching(wallets, guild_id=guild_id, user_id=bindparam("user")))
    change = change.values(balance=wallets.c.balance + bindparam("amount"))
    db.execute(change, [{"user": user, "amount": n} for user, n in paid])


def has_moved(db: Connection, guild_id: int, user_id: int, ref: int, reason: str) -> bool:
    which = matching(ledger, guild_id=guild_id, user_id=user_id, ref=ref, reason=reason)
    return db.scalar(select(ledger.c.amount).where(which)) is not None


class DailyCollected(NamedTuple):
    at: float | None
    until: float | None


def last_daily(db: Connection, guild_id: int, user_id: int) -> DailyCollected:
    which = matching(wallets, guild_id=guild_id, user_id=user_id)
    row = db.execute(select(wallets.c.daily_at, wallets.c.daily_until).where(which)).first()
    return DailyCollected(*row) if row else DailyCollected(None, None)


def mark_daily(db: Connection, guild_id: int, user_id: int, at: float, until: float) -> None:
    change = update(wallets).where(matching(wallets, guild_id=guild_id, user_id=user_id))
    db.execute(change.values(daily_at=at, daily_until=until))


def in_play(guild_id: int, user_id: int | None = None) -> Subquery:
    """Return chips on tables, plus shares of what is left in pots, for each player or for one."""

    def whose(table: FromClause) -> ColumnElement[bool]:
        return true() if user_id is None else table.c.user_id == user_id

    live = rounds.c.guild_id == guild_id, rounds.c.live_channel_id.is_not(None), rounds.c.pot > 0
    paid_in = cast(func.sum(players.c.paid).over(partition_by=rounds.c.id), BigInteger)
    share = (players.c.paid * rounds.c.pot // paid_in).label("chips")
    games = select(rounds.c.id).where(*live).correlate(None)
    if user_id is not None:
        joined = select(players.c.round_id).where(players.c.round_id == rounds.c.id, whose(players))
        games = games.where(joined.correlate(rounds).exists())
    payers = select(players.c.user_id, share).join(rounds)
    shares = payers.where(rounds.c.id.in_(games), players.c.paid > 0).subquery()
    on_tables = (
        select(table.c.user_id, table.c.at_stake).where(
            table.c.guild_id == guild_id, table.c.at_stake > 0, whose(table)
        )
        for table in (craps_tables, table_seats)
    )
    each = union_all(select(shares).where(whose(shares)), *on_tables).subquery()
    total = cast(func.sum(each.c.chips), BigInteger).label("chips")
    return select(each.c.user_id, total).group_by(each.c.user_id).subquery()


def in_play_of(db: Connection, guild_id: int, user_id: int) -> int:
    return db.scalar(select(in_play(guild_id, user_id).c.chips)) or 0


def unbalanced(db: Connection) -> list[WalletKey]:
    """Return the wallets that differ from the sum of their ledger rows."""
    own = matching(ledger, guild_id=wallets.c.guild_id, user_id=wallets.c.user_id)
    total = select(func.coalesce(func.sum(ledger.c.amount), 0)).where(own).scalar_subquery()
    query = select(wallets.c.guild_id, wallets.c.user_id).where(wallets.c.balance != total)
    return [WalletKey(*row) for row in db.execute(query)]
