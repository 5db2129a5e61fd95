"""Keep track of the winner roles that the bot gives."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "winner_roles",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("role_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("night_id", sa.BigInteger, nullable=False),
        sa.Column("cause_id", sa.BigInteger, nullable=False),
        sa.Column("deserved", sa.Boolean, nullable=False),
        sa.Column("pending", sa.Boolean, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("given", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("ix_winner_roles_user", "winner_roles", ["user_id"])
