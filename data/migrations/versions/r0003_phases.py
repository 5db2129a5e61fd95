"""One phase for a round in place of its state and flags; timers and tries as rows; layouts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_BATCH = 1_000


def _id(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False)


def _name_callers_and_layouts() -> None:
    db, last = op.get_bind(), -1
    rounds = sa.table("rounds", sa.column("id", sa.BigInteger), sa.column("options", sa.JSON))
    page = sa.select(rounds).order_by(rounds.c.id).limit(_BATCH)
    while rows := db.execute(page.where(rounds.c.id > last)).all():
        for _, options in rows:
            options.update(layout="5x5", caller="host" if options.pop("host_calls") else "bot")
        change = sa.update(rounds).where(rounds.c.id == sa.bindparam("round_id"))
        db.execute(change, [{"round_id": row.id, "options": row.options} for row in rows])
        last = rows[-1].id


def upgrade() -> None:
    op.create_table(
        "timers",
        sa.Column("kind", sa.Text(), nullable=False),
        _id("subject"),
        _id("guild_id"),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "subject"),
    )
    op.create_table(
        "addressees",
        _id("round_id"),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        _id("user_id"),
        sa.ForeignKeyConstraint(["round_id"], ["rounds.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("round_id", "number", "user_id"),
    )
    op.add_column("posts", sa.Column("tries", sa.Integer(), nullable=False, server_default="0"))
    op.rename_table("shelf", "saved")
    op.add_column("saved", sa.Column("layout", sa.Text(), nullable=False, server_default="5x5"))

    op.execute(
        "INSERT INTO timers SELECT 'round', id, guild_id, wake_at FROM rounds "
        "WHERE wake_at IS NOT NULL"
    )
    op.execute(
        "UPDATE rounds SET state = CASE "
        "WHEN state = 'claiming' AND ending THEN 'closing' "
        "WHEN state = 'claiming' AND paused THEN 'paused claiming' "
        "WHEN state = 'calling' AND paused AND held THEN 'paused holding' "
        "WHEN state = 'calling' AND paused THEN 'paused' "
        "WHEN state = 'calling' AND held THEN 'holding' "
        "ELSE state END WHERE state <> 'over'"
    )
    _name_callers_and_layouts()
    # Not in Alembic's batch mode: dropping the old table would cascade to every card.
    op.execute("ALTER TABLE rounds RENAME COLUMN state TO phase")
    op.drop_index("ix_rounds_wake_at", "rounds")
    for column in ("paused", "held", "ending", "wake_at", "failures", "posts_made"):
        op.drop_column("rounds", column)
    op.drop_column("rounds", "lobby_message_id")  # the lobby's own post has it
