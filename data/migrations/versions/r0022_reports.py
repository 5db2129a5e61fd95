"""Keep the reports of games that the crowd calls."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def _report_key() -> list[sa.Column[int]]:
    owner = sa.ForeignKey("rounds.id", ondelete="CASCADE")
    return [
        sa.Column("round_id", sa.BigInteger, owner, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    ]


def upgrade() -> None:
    op.create_table(
        "reports",
        *_report_key(),
        sa.Column("ball", sa.Integer, nullable=False),
        sa.Column("lapses_at", sa.Double, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("called", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "sightings",
        *_report_key(),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("reported", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("sightings_by_user", "sightings", ["user_id"])
