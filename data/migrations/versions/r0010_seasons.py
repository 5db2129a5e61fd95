"""Records belong to a numbered season, so that a new one starts empty at once."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_TOTALS = ("plays", "wins", "net", "streak", "best_streak", "biggest_win")


def upgrade() -> None:
    op.create_table(
        "season_records",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("season", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("period", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in _TOTALS),
        sa.Column("fewest_calls", sa.Integer()),
        sa.Column("staked", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    columns = ", ".join(("guild_id", "game", "period", "user_id", *_TOTALS))
    # A server that still has a season timer was stopped while its old records were being cleared.
    op.execute(
        f"INSERT INTO season_records (season, {columns}, fewest_calls, staked) "
        f"SELECT 0, {columns}, fewest_calls, staked FROM records "
        "WHERE guild_id NOT IN (SELECT subject FROM timers WHERE kind = 'season')"
    )
    op.drop_table("records")
    op.rename_table("season_records", "records")
    op.create_index("ix_records_user", "records", ["user_id", "guild_id", "period"])
