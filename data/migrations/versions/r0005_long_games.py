"""Games that last a set time, claims in order and on honour, and a word list's free space."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("ends_at", sa.Double()))
    op.add_column("wins", sa.Column("at", sa.Double(), nullable=False, server_default="0"))
    op.add_column("wins", sa.Column("marks", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("saved", sa.Column("free", sa.Text(), nullable=False, server_default=""))
