"""Each database has an ID, which its copies keep."""

import uuid

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_OLDEST_ROWS = (
    "SELECT guild_id, user_id, ref, at FROM ledger WHERE at > 0 "
    "ORDER BY at, guild_id, user_id, ref LIMIT 1",
    "SELECT id FROM rounds ORDER BY id LIMIT 1",
    "SELECT id FROM plays ORDER BY id LIMIT 1",
)


def upgrade() -> None:
    identity = op.create_table("identity", sa.Column("id", sa.Text(), primary_key=True))
    # Made from the oldest row, so that a copy from before this upgrade gets the same ID.
    rows = (op.get_bind().execute(sa.text(query)).first() for query in _OLDEST_ROWS)
    oldest = next(filter(None, rows), None)
    made = uuid.uuid5(uuid.NAMESPACE_OID, repr(tuple(oldest))) if oldest else uuid.uuid4()
    op.bulk_insert(identity, [{"id": made.hex}])
