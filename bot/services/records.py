"""Keeping score, and reading it back."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.services import house
from bot.services.request import Request
from data import chips, plays, records
from data.database import Connection

PAGE = 10
PERIODS = ("all", "month", "week")
RICHEST = "richest"
_RECENT = 5


@dataclass(frozen=True)
class Score:
    """What to add to one player's record. `won` is None where nothing was won or lost."""

    user_id: int
    plays: int = 1
    won: bool | None = None
    net: int = 0
    biggest_win: int = 0
    calls: int | None = None


def _period_key(period: str, now: float) -> str:
    formats = {"all": "all", "month": "%Y-%m", "week": "%G-W%V"}
    return datetime.fromtimestamp(now, UTC).strftime(formats[period])


def keep(db: Connection, guild_id: int, game: str, now: float, scores: Iterable[Score]) -> None:
    periods = [_period_key(period, now) for period in PERIODS]
    rows = [
        {
            "guild_id": guild_id,
            "game": game,
            "period": period,
            "user_id": score.user_id,
            "plays": score.plays,
            "net": score.net,
            "biggest_win": max(score.biggest_win, 0),
            "fewest_calls": score.calls,
            "lost": score.won is False,
            **dict.fromkeys(("wins", "streak", "best_streak"), int(bool(score.won))),
        }
        for score in scores
        for period in periods
    ]
    if rows:
        records.add(db, rows)


@dataclass(frozen=True)
class Record:
    plays: int
    wins: int
    net: int
    best_streak: int
    biggest_win: int
    fewest_calls: int | None


@dataclass(frozen=True)
class Stats:
    games: dict[str, Record]
    balance: int | None
    recent: list[tuple[str, str, int]]  # game, what happened, net chips


def stats(db: Connection, guild_id: int, user_id: int) -> Stats:
    games = {
        r.game: Record(r.plays, r.wins, r.net, r.best_streak, r.biggest_win, r.fewest_calls)
        for r in records.of_member(db, guild_id, user_id, "all")
    }
    balance = chips.balance(db, guild_id, user_id) if house.load(db, guild_id).chips else None
    recent = [(p.game, p.summary, p.net) for p in plays.latest(db, guild_id, user_id, _RECENT)]
    return Stats(games, balance, recent)


@dataclass(frozen=True)
class Place:
    rank: int
    name: str
    score: int
    plays: int


@dataclass(frozen=True)
class Leaderboard:
    places: list[Place]
    mine: Place | None
    page: int
    pages: int


def leaderboard(db: Connection, request: Request, game: str, period: str, page: int) -> Leaderboard:
    """Bingo is ranked by wins and the table games by net chips. `page` counts from 0."""
    if game == RICHEST:
        house.load(db, request.guild_id).check_chips()
        board = records.balances(request.guild_id)
    else:
        column = "wins" if game == "bingo" else "net"
        board = records.scores(request.guild_id, game, _period_key(period, request.now), column)
    pages = max(-(-records.size(db, board) // PAGE), 1)
    page = min(max(page, 0), pages - 1)
    first, last = page * PAGE + 1, (page + 1) * PAGE
    places, mine = [], None
    for row in records.ranked(db, board, request.guild_id, request.user_id, first, last):
        place = Place(row.rank, row.name, row.score, row.plays)
        if first <= row.place <= last:
            places.append(place)
        if row.user_id == request.user_id:
            mine = place
    return Leaderboard(places, mine, page, pages)


def new_season(db: Connection, guild_id: int) -> None:
    records.clear(db, guild_id)
