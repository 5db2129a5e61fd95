"""Queries on a round's true claims."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from bot.rules.bingo.wins import Member, PaperCard, Win
from data.sql import Row, matching, upsert
from data.tables import wins

_PLAIN = ("number", "stage", "tie", "at", "calls", "marks", "prize", "for_show")


def _win(row: Row) -> Win:
    who = PaperCard(row.paper, row.name) if row.paper else Member(row.user_id, row.slot)
    return Win(who=who, **{name: getattr(row, name) for name in _PLAIN})


def of_rounds(db: Connection, round_ids: Collection[int]) -> dict[int, list[Win]]:
    found = defaultdict(list)
    for row in db.execute(
        select(wins).where(wins.c.round_id.in_(round_ids)).order_by(wins.c.number)
    ):
        found[row.round_id].append(_win(row))
    return found


def rounds_won_by(db: Connection, user_id: int) -> set[int]:
    return set(db.scalars(select(wins.c.round_id).where(wins.c.user_id == user_id)))


def put(db: Connection, round_id: int, win: Win) -> None:
    row = {"round_id": round_id, "user_id": None, "slot": 0, "paper": None, "name": ""}
    if isinstance(win.who, Member):
        row |= {"user_id": win.who.user_id, "slot": win.who.slot}
    else:
        row |= {"paper": win.who.number, "name": win.who.name}
    upsert(db, wins, row | {name: getattr(win, name) for name in _PLAIN})


def remove(db: Connection, round_id: int, win: Win) -> None:
    db.execute(delete(wins).where(matching(wins, round_id=round_id, number=win.number)))
