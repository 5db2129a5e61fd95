"""Let each process report how much of the last minute it was overloaded."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "shard_states", sa.Column("busy_seconds", sa.Integer, nullable=False, server_default="0")
    )
