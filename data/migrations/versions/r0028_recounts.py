"""Count a challenge's changes, so that a recount can be shared and made away from the writer."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column(
        "challenges", sa.Column("edition", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column(
        "challenges", sa.Column("result_due", sa.Boolean, nullable=False, server_default=sa.false())
    )
