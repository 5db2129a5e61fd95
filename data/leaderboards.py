"""Queries on leaderboards. A page sorts only those down to it, and a rank is a count."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, func, literal, select, tuple_, union_all

from data.chips import in_play
from data.records import name_of
from data.sql import Query, matching
from data.tables import members, records, wallets


class Board(NamedTuple):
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


def scores(guild_id: int, season: int, game: str, period: str, column: str) -> Board:
    """Rank those who have won something, by `wins` or by `net` chips."""
    which = matching(records, guild_id=guild_id, season=season, game=game, period=period)
    wins, net, staked = records.c.wins, records.c.net, records.c.staked

    def part(score: str, *, with_chips: bool) -> Query:
        columns = records.c[score].label("score"), literal(with_chips).label("staked")
        return select(records.c.user_id, records.c.plays, *columns).where(which)

    if column == "wins":
        return Board(guild_id, (part("wins", with_chips=True).where(wins > 0),))
    # A craps bet pays before its game counts as a win.
    for_chips = part("net", with_chips=True).where(staked, (wins > 0) | (net > 0))
    for_fun = part("wins", with_chips=False).where(~staked, wins > 0)
    # Those who risked nothing must not lead those who lost.
    return Board(guild_id, (for_chips, for_fun), ("staked", "score"))


def balances(guild_id: int) -> Board:
    """Rank by all that someone has. Most have nothing in play, so an index has them in order."""
    riding, user_id = in_play(guild_id), wallets.c.user_id
    rest = literal(0).label("plays"), literal(True).label("staked")
    idle = select(user_id, wallets.c.balance.label("score"), *rest).where(
        wallets.c.guild_id == guild_id, user_id.not_in(select(riding.c.user_id))
    )
    balance = select(wallets.c.balance).where(
        matching(wallets, guild_id=guild_id, user_id=riding.c.user_id)
    )
    worth = (balance.scalar_subquery() + riding.c.chips).label("score")
    return Board(guild_id, (idle, select(riding.c.user_id, worth, *rest).where(balance.exists())))


def _away(board: Board) -> Query:
    return select(members.c.user_id).where(matching(members, guild_id=board.guild_id, away=True))


def _parts(board: Board) -> list[Query]:
    """Narrow a board to those who are still on the server."""
    return [part.where(part.selected_columns.user_id.not_in(_away(board))) for part in board.parts]


def _count(db: Connection, parts: list[Query]) -> int:
    return sum(db.scalar(select(func.count()).select_from(part.subquery())) or 0 for part in parts)


def size(db: Connection, board: Board) -> int:
    return _count(db, _parts(board))


def best_away(db: Connection, board: Board, limit: int) -> list[int]:
    """Return those who would be on this leaderboard, had they not left the server."""
    found: Counter[int] = Counter()
    for part in board.parts:
        rows = part.subquery()
        # An outer join makes SQLite start from the few who left, and not from the whole board.
        query = _away(board).outerjoin(rows, rows.c.user_id == members.c.user_id)
        scored = db.execute(query.add_columns(rows.c.score))
        found.update({user_id: score for user_id, score in scored if score is not None})
    return [user_id for user_id, _ in found.most_common(limit)]


def places(db: Connection, board: Board, skip: int, limit: int) -> list[Place]:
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


def place_of(db: Connection, board: Board, user_id: int) -> Place | None:
    parts = _parts(board)
    own = union_all(*(part.where(part.selected_columns.user_id == user_id) for part in parts))
    if (row := db.execute(own).mappings().first()) is None:
        return None
    mine = tuple(row[name] for name in board.order)
    ahead = [p.where(tuple_(*(p.selected_columns[n] for n in board.order)) > mine) for p in parts]
    name = name_of(db, board.guild_id, user_id) or ""
    return Place(**row, rank=_count(db, ahead) + 1, name=name)
