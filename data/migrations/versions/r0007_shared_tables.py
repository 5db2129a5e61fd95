"""Shared tables, chips in play, and what a wallet starts from after an erasure."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def _create(table: str, key: str, *rules: Any, **columns: Any) -> None:
    made = [sa.Column(n, kind, autoincrement=False, nullable=False) for n, kind in columns.items()]
    op.create_table(table, *made, sa.PrimaryKeyConstraint(*key.split()), *rules)


def upgrade() -> None:
    big, small, time, text = sa.BigInteger, sa.Integer, sa.Double, sa.Text
    _create(
        "shared_tables",
        "id",
        sa.UniqueConstraint("channel_id"),
        **dict.fromkeys(("id", "guild_id", "channel_id", "message_id"), big),
        **dict.fromkeys(("turn", "edition", "shown"), small),
        **dict.fromkeys(("due_at", "shown_at"), time),
        game=text,
        state=sa.JSON,
    )
    seat = dict.fromkeys(("table_id", "user_id", "guild_id", "place", "at_stake"), big)
    _create("table_seats", "table_id user_id", **seat, name=text, state=sa.JSON)
    op.create_index("ix_table_seats_user", "table_seats", ["user_id"])
    _create(
        "restarts",
        "mark guild_id",
        mark=text,
        guild_id=big,
        chips=big,
        daily_until=time,
        until=time,
    )

    op.add_column(
        "records", sa.Column("staked", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE records SET staked = TRUE WHERE net <> 0 OR biggest_win > 0")

    op.add_column("craps_tables", sa.Column("at_stake", big, nullable=False, server_default="0"))
    names = [sa.column(name, big) for name in ("guild_id", "user_id", "at_stake")]
    tables = sa.table("craps_tables", *names, sa.column("state", sa.JSON))
    for row in op.get_bind().execute(sa.select(tables)).all():
        if chips := sum(bet[2] for bet in row.state.get("bets", ())):
            which = tables.c.guild_id == row.guild_id, tables.c.user_id == row.user_id
            op.execute(tables.update().where(*which).values(at_stake=chips))
