"""Query parts that the other modules share, some of which the two databases spell differently."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

import sqlalchemy
from sqlalchemy import ColumnElement, Connection, Executable, Table, and_
from sqlalchemy.dialects import sqlite

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

Values = Mapping[str, Any]
Row = sqlalchemy.Row[*tuple[Any, ...]]
Query = sqlalchemy.Select[*tuple[Any, ...]]


def insert_for(dialect: str, table: Table) -> "postgresql.Insert | sqlite.Insert":
    if dialect == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # a bot on SQLite can do without its memory

    return postgresql.insert(table)


def insert(db: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """Return an INSERT that can say what to do on a conflict."""
    return insert_for(db.dialect.name, table)


def matching(table: Table, **values: Any) -> ColumnElement[bool]:
    return and_(*(table.c[name] == value for name, value in values.items()))


def insert_new(db: Connection, table: Table, values: Values) -> bool:
    """Insert a row unless one stands in its way, and say whether it went in."""
    statement = insert(db, table).on_conflict_do_nothing().returning(*table.primary_key)
    return db.execute(statement, dict(values)).first() is not None


@cache
def _upsert(dialect: str, table: Table, names: tuple[str, ...]) -> Executable:
    statement = insert_for(dialect, table)
    changed = {name: statement.excluded[name] for name in names if not table.c[name].primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changed)


def upsert(db: Connection, table: Table, values: Values) -> None:
    db.execute(_upsert(db.dialect.name, table, tuple(values)), dict(values))
