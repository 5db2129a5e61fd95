"""Queries on names and running totals."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    or_,
    select,
    update,
)

from data.sql import Values, insert, matching, upsert
from data.tables import members, records


class Record(NamedTuple):
    plays: int
    wins: int
    net: int
    best_streak: int
    biggest_win: int
    fewest_calls: int | None


def save_name(db: Connection, guild_id: int, user_id: int, name: str) -> None:
    upsert(db, members, {"guild_id": guild_id, "user_id": user_id, "name": name, "away": False})


def name_of(db: Connection, guild_id: int, user_id: int) -> str | None:
    which = matching(members, guild_id=guild_id, user_id=user_id)
    found: str | None = db.scalar(select(members.c.name).where(which))
    return found


def add(db: Connection, rows: Sequence[Values]) -> None:
    """Add each row to its running total. A row's `lost` ends the winning streak."""
    statement = insert(db, records)
    old, new = records.c, statement.excluded

    def larger(a: ColumnElement[int], b: ColumnElement[int]) -> ColumnElement[int]:
        return case((a > b, a), else_=b)

    streak = old.streak + new.streak
    fewer = or_(old.fewest_calls.is_(None), new.fewest_calls < old.fewest_calls)
    totals = {
        "plays": old.plays + new.plays,
        "wins": old.wins + new.wins,
        "net": old.net + new.net,
        "staked": or_(old.staked, new.staked),
        "streak": case((bindparam("lost", type_=Boolean), 0), else_=streak),
        "best_streak": larger(old.best_streak, streak),
        "biggest_win": larger(old.biggest_win, new.biggest_win),
        "fewest_calls": case((fewer, new.fewest_calls), else_=old.fewest_calls),
    }
    statement = statement.on_conflict_do_update(index_elements=records.primary_key, set_=totals)
    db.execute(statement, [dict(row) for row in rows])


def of_member(
    db: Connection, guild_id: int, user_id: int, *, season: int, period: str
) -> dict[str, Record]:
    """Return a member's record in each game."""
    which = matching(records, guild_id=guild_id, season=season, user_id=user_id, period=period)
    query = select(records.c.game, *(records.c[name] for name in Record._fields)).where(which)
    return {game: Record(*rest) for game, *rest in db.execute(query)}


def clear_member(db: Connection, guild_id: int, user_id: int) -> None:
    db.execute(delete(records).where(matching(records, guild_id=guild_id, user_id=user_id)))


def set_away(db: Connection, guild_id: int, user_ids: Collection[int], away: bool) -> None:
    which = members.c.guild_id == guild_id, members.c.user_id.in_(user_ids)
    db.execute(update(members).where(*which), {"away": away})


def refresh_members(db: Connection, guild_id: int, names: Mapping[int, str]) -> bool:
    """Record that these people are on the server, by these names. Say whether any changed."""
    query = select(members).where(members.c.guild_id == guild_id, members.c.user_id.in_(names))
    stale = [row.user_id for row in db.execute(query) if row.away or row.name != names[row.user_id]]
    for user_id in stale:
        which = matching(members, guild_id=guild_id, user_id=user_id)
        db.execute(update(members).where(which), {"name": names[user_id], "away": False})
    return bool(stale)
