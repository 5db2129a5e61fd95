"""Queries on the outbox: what each round has to tell its channel, and where that went."""

from collections.abc import Collection
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from bot.rules.bingo import events as ev
from data.sql import Row, matching
from data.tables import addressees, players, posts

# The keys are stored.
_NEWS: dict[str, type[ev.News]] = {
    "lobby": ev.Opened,
    "letter": ev.LetterUndelivered,
    "started": ev.Started,
    "shown": ev.CardShown,
    "paper": ev.PaperShown,
    "rejected": ev.ClaimRejected,
    "call": ev.Called,
    "undone": ev.Undone,
    "claimed": ev.ClaimsOpened,
    "reopened": ev.ClaimsReopened,
    "withdrawn": ev.ClaimWithdrawn,
    "closing": ev.Closing,
    "result": ev.StageWon,
    "closed": ev.Closed,
}
_KINDS = {news: kind for kind, news in _NEWS.items()}
_DETAILS = {kind: TypeAdapter(news) for kind, news in _NEWS.items()}

_OF_ROUND = posts.c.round_id == bindparam("round")
_ALL = select(posts).where(_OF_ROUND).order_by(posts.c.number)
_FIRST_UNSENT = _ALL.where(posts.c.message_id.is_(None)).limit(1)
_LAST_NUMBER = select(func.max(posts.c.number)).where(_OF_ROUND)
_CHANGE = update(posts).where(_OF_ROUND, posts.c.number == bindparam("post"))


class Post(NamedTuple):
    number: int
    news: ev.News
    message_id: int | None  # None until it has been sent
    tries: int


def _post(row: Row) -> Post:
    news = _DETAILS[row.kind].validate_python(row.detail)
    return Post(row.number, news, row.message_id, row.tries)


def add(db: Connection, round_id: int, news: ev.News, user_ids: Collection[int] = ()) -> None:
    """A round's newest post is never deleted while it runs, so no number comes twice."""
    key = {"round_id": round_id, "number": (db.scalar(_LAST_NUMBER, {"round": round_id}) or 0) + 1}
    db.execute(insert(posts), {**key, "kind": _KINDS[type(news)], "detail": vars(news)})
    if user_ids:
        db.execute(insert(addressees), [{**key, "user_id": user_id} for user_id in user_ids])


def of_round(db: Connection, round_id: int) -> list[Post]:
    return [_post(row) for row in db.execute(_ALL, {"round": round_id})]


def first_unsent(db: Connection, round_id: int) -> Post | None:
    row = db.execute(_FIRST_UNSENT, {"round": round_id}).first()
    return None if row is None else _post(row)


def message_id(db: Connection, round_id: int, number: int) -> int | None:
    which = matching(posts, round_id=round_id, number=number)
    found: int | None = db.scalar(select(posts.c.message_id).where(which))
    return found


def addressed_to(db: Connection, round_id: int, number: int) -> dict[int, str]:
    """Their names, by their IDs. Someone with no seat has none."""
    same = matching(players, round_id=round_id, user_id=addressees.c.user_id)
    query = select(addressees.c.user_id, players.c.name).outerjoin_from(addressees, players, same)
    query = query.where(matching(addressees, round_id=round_id, number=number))
    return {row.user_id: row.name or "" for row in db.execute(query.order_by(addressees.c.user_id))}


def set_message(db: Connection, round_id: int, number: int, message_id: int) -> None:
    db.execute(_CHANGE, {"round": round_id, "post": number, "message_id": message_id})


def set_tries(db: Connection, round_id: int, number: int, tries: int) -> None:
    db.execute(_CHANGE, {"round": round_id, "post": number, "tries": tries})


def remove(db: Connection, round_id: int, numbers: Collection[int]) -> None:
    db.execute(delete(posts).where(posts.c.round_id == round_id, posts.c.number.in_(numbers)))


def count_unsent(db: Connection) -> int:
    return db.scalar(select(func.count()).where(posts.c.message_id.is_(None))) or 0
