"""Keep a pot's pauses, who is absent and replaced draws, and hold each kick as a mark."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"

_KICKS = """
    SELECT guild_id, night_id, user_id FROM roles JOIN rounds ON rounds.id = round_id
    WHERE role = 'kicked' AND NOT EXISTS (
        SELECT 1 FROM rounds later WHERE later.guild_id = rounds.guild_id
        AND later.night_id = rounds.night_id AND later.id > rounds.id
    )
"""
_MARK = """
    INSERT INTO marks (guild_id, subject, kind, mark, number)
    VALUES (:guild_id, :night_id, 'kicked', :mark, 0)
"""
# Whether a result had rivals was counted on each reading, and is now stored with it.
_RIVALS = """
    UPDATE rounds SET had_rivals = TRUE WHERE stage > 0
    AND (SELECT count(*) FROM players WHERE round_id = rounds.id AND NOT kicked) > 1
"""


def upgrade() -> None:
    op.add_column("rounds", sa.Column("paused_for", sa.Double, nullable=False, server_default="0"))
    op.add_column("rounds", sa.Column("resumes_at", sa.Double))
    op.add_column(
        "players", sa.Column("absent", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("prize_draws", sa.Column("earlier", sa.JSON, nullable=False, server_default="[]"))
    op.execute(_RIVALS)
    db = op.get_bind()
    for guild_id, night_id, user_id in db.execute(sa.text(_KICKS)).all():
        mark = hashlib.sha256(b"restart %d" % user_id).hexdigest()
        db.execute(sa.text(_MARK), {"guild_id": guild_id, "night_id": night_id, "mark": mark})
    op.execute("DELETE FROM roles WHERE role = 'kicked'")
