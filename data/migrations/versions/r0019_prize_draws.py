"""Keep the draws that settle tied prizes."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    owner = sa.ForeignKey("rounds.id", ondelete="CASCADE")
    op.create_table(
        "prize_draws",
        sa.Column("round_id", sa.BigInteger, owner, primary_key=True, autoincrement=False),
        sa.Column("stage", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("among", sa.JSON, nullable=False),
        sa.Column("winner", sa.Integer, nullable=False),
    )
