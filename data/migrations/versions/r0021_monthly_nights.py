"""Let a scheduled night come round once a month."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("schedules", sa.Column("nth", sa.Integer, nullable=False, server_default="0"))
