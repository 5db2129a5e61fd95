"""Why a round ended, who has left a server, the bot's status, and indexes for work in batches."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("ending", sa.Text()))
    for table, flag in (("members", "away"), ("guilds", "has_bot")):
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.execute("UPDATE guilds SET has_bot = (left_at IS NULL)")
    op.create_table(
        "shard_states",
        sa.Column("shard_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("shard_count", sa.Integer(), nullable=False),
        sa.Column("connected", sa.Boolean(), nullable=False),
        sa.Column("next_word_by", sa.Double()),
        sa.PrimaryKeyConstraint("shard_id"),
    )
    op.create_index("ix_rounds_host", "rounds", ["host_id"])
    op.create_index("ix_rounds_due", "rounds", ["due_at"])
    op.create_index("ix_plays_guild", "plays", ["guild_id", "at"])
    for table in ("wins", "members", "wallets"):
        op.create_index(f"ix_{table}_user", table, ["user_id"])
