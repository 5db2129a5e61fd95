"""A whole night: timed starts, co-hosts and kicks, claims on record, weekly nights, time zones."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _columns(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, autoincrement=False, nullable=False) for name in names]


def _of_a_player(table: str, *columns: sa.Column[Any], key: tuple[str, ...] = ()) -> None:
    op.create_table(
        table,
        *_columns(sa.BigInteger, "round_id", "user_id"),
        *columns,
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("round_id", "user_id", *key),
    )


def upgrade() -> None:
    for table, name in (
        ("rounds", "starts_at"),
        ("wallets", "daily_at"),
        ("wallets", "daily_until"),
    ):
        op.add_column(table, sa.Column(name, sa.Double()))
    for table, name in (("rounds", "began"), ("rounds", "ends_night"), ("players", "auto")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    for table, name in (("rounds", "edition"), ("players", "quiet")):
        op.add_column(table, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE rounds SET began = (phase NOT IN ('lobby', 'over') OR CAST(called AS TEXT) <> '[]')"
    )
    op.execute("UPDATE wallets SET daily_until = (daily_day + 1) * 86400.0")

    shout = (
        *_columns(sa.Double, "at"),
        *_columns(sa.Integer, "calls"),
        *_columns(sa.Text, "verdict"),
    )
    _of_a_player("shouts", *_columns(sa.BigInteger, "id"), *shout, key=("id",))
    _of_a_player("roles", *_columns(sa.Text, "role", "name"), key=("role",))
    _of_a_player("letters", *_columns(sa.Text, "letter"))
    for table in ("shouts", "roles"):
        op.create_index(f"ix_{table}_user", table, ["user_id"])
    op.create_table(
        "schedules",
        *_columns(sa.BigInteger, "id", "guild_id", "channel_id", "user_id", "role_id", "event_id"),
        *_columns(sa.Text, "host_name", "guild_name"),
        *_columns(sa.Integer, "weekday", "minute", "pace"),
        *_columns(sa.Double, "next_at", "event_at"),
        *_columns(sa.JSON, "options"),
        sa.PrimaryKeyConstraint("id"),
    )
