"""The language that each member reads."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("members", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
