"""What a host has been told about the voice, and a round's paper cards."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    owner = sa.ForeignKey("rounds.id", ondelete="CASCADE")
    op.create_table(
        "voice_troubles",
        sa.Column("round_id", sa.BigInteger(), owner, primary_key=True, autoincrement=False),
        sa.Column("trouble", sa.Text(), primary_key=True),
    )
    op.add_column("rounds", sa.Column("printed", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("rounds", sa.Column("paper_wins", sa.JSON()))
