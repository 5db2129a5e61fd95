"""Index the timers by when they are due."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_index("ix_timers_due", "timers", ["due_at"])
    # A long game gets the warning of its end when it recovers, which only a near timer does.
    op.execute(
        "UPDATE timers SET due_at = 0 WHERE kind = 'round' AND subject IN "
        "(SELECT id FROM rounds WHERE ends_at IS NOT NULL AND phase NOT IN ('lobby', 'over'))"
    )
