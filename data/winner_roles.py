"""Queries on the Discord roles that winners are owed, or have been given."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from data.sql import matching, upsert
from data.tables import winner_roles

ERASED = 0  # in place of the night, once the winner has erased their data


class RoleGrant(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int
    night_id: int
    cause_id: int  # the round whose host is told of a failure
    deserved: bool = True  # False once it is to be taken back
    pending: bool = True  # Discord has yet to be asked
    tries: int = 0
    given: bool = False  # by the bot, which takes back no other


def of_guild(db: Connection, guild_id: int) -> list[RoleGrant]:
    query = select(winner_roles).where(winner_roles.c.guild_id == guild_id)
    return [RoleGrant(*row) for row in db.execute(query.order_by(*winner_roles.primary_key))]


def queue(db: Connection, grant: RoleGrant) -> None:
    """Store a role as due to be given or taken back. Whether it has been given stays as it is."""
    values = grant._replace(pending=True, tries=0)._asdict()
    del values["given"]
    upsert(db, winner_roles, values)


def _one(grant: RoleGrant) -> ColumnElement[bool]:
    return matching(
        winner_roles, guild_id=grant.guild_id, role_id=grant.role_id, user_id=grant.user_id
    )


def set_given(db: Connection, grant: RoleGrant, given: bool) -> None:
    db.execute(update(winner_roles).where(_one(grant)).values(given=given))


def _unchanged(grant: RoleGrant) -> ColumnElement[bool]:
    """Match the row unless a result has overturned it while Discord was being asked."""
    return _one(grant) & (winner_roles.c.deserved == grant.deserved)


def note_try(db: Connection, grant: RoleGrant, *, pending: bool) -> None:
    tried = update(winner_roles).where(_unchanged(grant))
    db.execute(tried.values(pending=pending, tries=grant.tries + 1))


def remove(db: Connection, grant: RoleGrant) -> None:
    set_given(db, grant, False)
    db.execute(delete(winner_roles).where(_unchanged(grant)))


def take_back_from(db: Connection, user_id: int) -> set[int]:
    """Have a person's roles taken back, and return their servers. Their other rows go at once."""
    theirs = winner_roles.c.user_id == user_id
    may_hold = winner_roles.c.given | winner_roles.c.pending  # Discord may be giving it just now
    db.execute(delete(winner_roles).where(theirs, ~may_hold))
    change = update(winner_roles).where(theirs)
    change = change.values(night_id=ERASED, deserved=False, pending=True, tries=0)
    return set(db.scalars(change.returning(winner_roles.c.guild_id)))
