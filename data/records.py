"""Queries on names, running totals and leaderboards."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    bindparam,
    case,
    delete,
    func,
    literal,
    or_,
    select,
    tuple_,
    union_all,
    update,
)

from data.chips import in_play
from data.sql import Query, Values, insert, matching, upsert
from data.tables import members, records, wallets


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


# Leaderboards. A page sorts only those down to it, and a rank is a count.


class Ranking(NamedTuple):
    guild_id: int
    parts: tuple[Query, ...]  # nobody is in two, and each is searched in its own best way
    order: tuple[str, ...] = ("score",)  # the columns that rank it, highest first


class Place(NamedTuple):
    user_id: int
    rank: int
    name: str
    score: int
    plays: int
    staked: bool


def scores(guild_id: int, season: int, game: str, period: str, column: str) -> Ranking:
    """Rank those who have won something, by `wins` or by `net` chips."""
    which = matching(records, guild_id=guild_id, season=season, game=game, period=period)
    wins, net, staked = records.c.wins, records.c.net, records.c.staked

    def part(score: str, *, with_chips: bool) -> Query:
        columns = records.c[score].label("score"), literal(with_chips).label("staked")
        return select(records.c.user_id, records.c.plays, *columns).where(which)

    if column == "wins":
        return Ranking(guild_id, (part("wins", with_chips=True).where(wins > 0),))
    # A craps bet pays before its game counts as a win.
    for_chips = part("net", with_chips=True).where(staked, (wins > 0) | (net > 0))
    for_fun = part("wins", with_chips=False).where(~staked, wins > 0)
    # Those who risked nothing must not lead those who lost.
    return Ranking(guild_id, (for_chips, for_fun), ("staked", "score"))


def balances(guild_id: int) -> Ranking:
    """Rank by all that someone has. Most have nothing in play, so an index has them in order."""
    riding = in_play(guild_id)
    user_id = wallets.c.user_id
    rest = literal(0).label("plays"), literal(True).label("staked")
    idle = select(user_id, wallets.c.balance.label("score"), *rest).where(
        wallets.c.guild_id == guild_id, user_id.not_in(select(riding.c.user_id))
    )
    balance = select(wallets.c.balance).where(
        matching(wallets, guild_id=guild_id, user_id=riding.c.user_id)
    )
    worth = (balance.scalar_subquery() + riding.c.chips).label("score")
    return Ranking(guild_id, (idle, select(riding.c.user_id, worth, *rest).where(balance.exists())))


def _away(board: Ranking) -> Query:
    return select(members.c.user_id).where(matching(members, guild_id=board.guild_id, away=True))


def _parts(board: Ranking) -> list[Query]:
    """Narrow a board to those who are still on the server."""
    return [part.where(part.selected_columns.user_id.not_in(_away(board))) for part in board.parts]


def _count(db: Connection, parts: list[Query]) -> int:
    return sum(db.scalar(select(func.count()).select_from(part.subquery())) or 0 for part in parts)


def board_size(db: Connection, board: Ranking) -> int:
    return _count(db, _parts(board))


def best_away(db: Connection, board: Ranking, limit: int) -> list[int]:
    """Return those who would be on this leaderboard, had they not left the server."""
    found: Counter[int] = Counter()
    for part in board.parts:
        rows = part.subquery()
        # An outer join makes SQLite start from the few who left, and not from the whole board.
        query = _away(board).outerjoin(rows, rows.c.user_id == members.c.user_id)
        scored = db.execute(query.add_columns(rows.c.score))
        found.update({user_id: score for user_id, score in scored if score is not None})
    return [user_id for user_id, _ in found.most_common(limit)]


def places(db: Connection, board: Ranking, skip: int, limit: int) -> list[Place]:
    """Return `limit` places, after the first `skip`."""

    def top(part: Query) -> Query:
        columns = part.selected_columns
        part = part.order_by(*(columns[name].desc() for name in board.order), columns.user_id)
        return select(part.limit(skip + limit).subquery())

    rows = union_all(*map(top, _parts(board))).subquery()
    best = [rows.c[name].desc() for name in board.order]
    same = matching(members, guild_id=board.guild_id, user_id=rows.c.user_id)
    name = func.coalesce(select(members.c.name).where(same).scalar_subquery(), "")
    query = select(rows, func.rank().over(order_by=best).label("rank"), name.label("name"))
    query = query.order_by(*best, rows.c.user_id).offset(skip).limit(limit)
    return [Place(**row) for row in db.execute(query).mappings()]


def place_of(db: Connection, board: Ranking, user_id: int) -> Place | None:
    parts = _parts(board)
    own = union_all(*(part.where(part.selected_columns.user_id == user_id) for part in parts))
    row = db.execute(own).mappings().first()
    if row is None:
        return None
    mine = tuple(row[name] for name in board.order)
    ahead = [p.where(tuple_(*(p.selected_columns[n] for n in board.order)) > mine) for p in parts]
    name = name_of(db, board.guild_id, user_id) or ""
    return Place(**row, rank=_count(db, ahead) + 1, name=name)
