"""Index what the richest list reads, so that a page does not sort the whole server."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_index(
        "ix_wallets_richest", "wallets", ["guild_id", sa.text("balance DESC"), "user_id"]
    )
    op.create_index("ix_members_away", "members", ["guild_id", "away", "user_id"])
    op.create_index("ix_craps_tables_stake", "craps_tables", ["guild_id", "at_stake"])
