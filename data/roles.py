"""Queries on the parts that people have in a round, apart from playing."""

from enum import StrEnum

from sqlalchemy import Connection, bindparam, delete, select

from data.sql import matching, upsert
from data.tables import roles, rounds

_HOLDERS = (
    select(roles.c.user_id, roles.c.name)
    .where(matching(roles, round_id=bindparam("round"), role=bindparam("part")))
    .order_by(roles.c.user_id)
)


class Role(StrEnum):
    """A part that someone has in a round. The values are stored."""

    COHOST = "co-host"
    INVITED = "invited"
    CALLER = "caller"  # chose or took back a call
    AUTHOR = "author"  # of the title, the prize or the phrases
    ENDED_IT = "ended it"  # in place of the host


def give(db: Connection, round_id: int, user_id: int, name: str, role: Role) -> None:
    upsert(db, roles, {"round_id": round_id, "user_id": user_id, "role": role.value, "name": name})


def take(db: Connection, round_id: int, user_id: int, role: Role) -> None:
    which = matching(roles, round_id=round_id, user_id=user_id, role=role.value)
    db.execute(delete(roles).where(which))


def take_everywhere(db: Connection, guild_id: int, user_id: int, *which: Role) -> list[int]:
    """Take these roles from someone in all of a server's rounds, and return those rounds' IDs."""
    here = roles.c.round_id.in_(select(rounds.c.id).where(rounds.c.guild_id == guild_id))
    taken = delete(roles).where(
        here, roles.c.user_id == user_id, roles.c.role.in_([role.value for role in which])
    )
    return sorted({*db.scalars(taken.returning(roles.c.round_id))})


def holders(db: Connection, round_id: int, role: Role) -> dict[int, str]:
    """Return the names of those who have a role, by their IDs."""
    rows = db.execute(_HOLDERS, {"round": round_id, "part": role.value})
    return {row.user_id: row.name for row in rows}
