"""Queries on table-game plays, and on craps games under way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, select, update

from bot.rules.casino.craps_session import Session
from bot.rules.message import Message, Value
from bot.rules.text import shorten
from data.sql import insert_new, matching
from data.tables import craps_tables, members, plays
from data.typed_json import from_json, to_json

_SUMMARY_LENGTH = 80
_IDS_A_SECOND = 1_000 << 22  # Discord's IDs begin with the time
_MESSAGE = TypeAdapter(Message)


@dataclass(frozen=True)
class Repeat:
    """What **Again** needs. The field names are stored."""

    stake: int  # on each bet
    choices: dict[str, Any]  # the game's own parsed values
    nth: int = 1  # in a row


class Play(NamedTuple):
    user_id: int
    game: str
    summary: str
    net: int
    wager: dict[str, Any]

    @property
    def told(self) -> Value:
        """Return the summary, in a form that can be translated if it was stored in one."""
        told = self.wager.get("told")
        return _MESSAGE.validate_python(told) if told else shorten(self.summary, _SUMMARY_LENGTH)

    @property
    def repeat(self) -> Repeat | None:
        return from_json(Repeat, self.wager) if "choices" in self.wager else None


_PLAYS = select(*(plays.c[name] for name in Play._fields))


def begin(db: Connection, play_id: int, guild_id: int, user_id: int, game: str, now: float) -> bool:
    """Record a play. Return False if this interaction has been played before."""
    who = {"id": play_id, "guild_id": guild_id, "user_id": user_id, "game": game, "at": now}
    return insert_new(db, plays, {**who, "summary": "", "net": 0, "wager": {}, "repeated": False})


def count_recent(db: Connection, user_id: int, play_id: int, now: float, seconds: int) -> int:
    """Count a person's plays everywhere, in the seconds up to this one."""
    servers = db.scalars(select(members.c.guild_id).where(members.c.user_id == user_id)).all()
    theirs = plays.c.user_id == user_id, plays.c.guild_id.in_([0, *servers])
    # The ID lets an index find them.
    recent = plays.c.id > play_id - seconds * _IDS_A_SECOND, plays.c.at > now - seconds
    return db.scalar(select(func.count()).select_from(plays).where(*theirs, *recent)) or 0


def complete(db: Connection, play_id: int, summary: Value, net: int, repeat: Repeat | None) -> None:
    wager = to_json(repeat) if repeat else {}
    if isinstance(summary, Message):
        wager["told"] = _MESSAGE.dump_python(summary, exclude_defaults=True)
    values = {"summary": shorten(str(summary), _SUMMARY_LENGTH), "net": net, "wager": wager}
    db.execute(update(plays).where(plays.c.id == play_id), values)


def add_nets(db: Connection, nets: Mapping[int, int]) -> None:
    """Add to the net of each play, by its ID."""
    change = update(plays).where(plays.c.id == bindparam("play"))
    if rows := [{"play": play, "more": net} for play, net in nets.items()]:
        db.execute(change.values(net=plays.c.net + bindparam("more")), rows)


def get(db: Connection, play_id: int) -> Play | None:
    row = db.execute(_PLAYS.where(plays.c.id == play_id)).first()
    return None if row is None else Play(*row)


def mark_repeated(db: Connection, play_id: int) -> bool:
    """Mark a play as repeated. Return False if it already was."""
    change = update(plays).where(plays.c.id == play_id, ~plays.c.repeated)
    return db.execute(change, {"repeated": True}).rowcount > 0


def latest(db: Connection, guild_id: int, user_id: int, limit: int, after: int) -> list[Play]:
    query = _PLAYS.where(matching(plays, guild_id=guild_id, user_id=user_id))
    query = query.where(plays.c.summary != "", plays.c.id > after).order_by(plays.c.id.desc())
    return [Play(*row) for row in db.execute(query.limit(limit))]


def newest(db: Connection, guild_id: int) -> int:
    query = select(plays.c.id).where(plays.c.guild_id == guild_id)
    return db.scalar(query.order_by(plays.c.at.desc(), plays.c.id.desc()).limit(1)) or 0


def has_stake(db: Connection, guild_id: int, user_id: int) -> bool:
    """Return whether a player has chips on their own craps table."""
    theirs = matching(craps_tables, guild_id=guild_id, user_id=user_id)
    return bool(db.scalar(select(craps_tables.c.at_stake).where(theirs)))


def craps_session(db: Connection, guild_id: int, user_id: int) -> tuple[Session, int]:
    """Lock the player's own table, and return it with its turn. A new table's turn is 0."""
    key = {"guild_id": guild_id, "user_id": user_id}
    insert_new(db, craps_tables, {**key, "turn": 0, "state": {}})
    query = select(craps_tables).where(matching(craps_tables, **key))
    row = db.execute(query.with_for_update()).one()
    return from_json(Session, row.state), row.turn


def save_craps_session(
    db: Connection, guild_id: int, user_id: int, session: Session, turn: int
) -> None:
    which = matching(craps_tables, guild_id=guild_id, user_id=user_id)
    values = {"turn": turn, "state": to_json(session), "at_stake": session.at_stake}
    db.execute(update(craps_tables).where(which), values)
