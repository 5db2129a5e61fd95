"""Keep drafts, what events remember of erased people, and which bot the database belongs to."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def _move_drafts(drafts: sa.Table) -> None:
    """Move the drawings, uploads and previews out of `saved`. Each keeps its buttons' ID."""
    names = "guild_id", "kind", "key", "name", "owner_id", "layout"
    saved = sa.table("saved", *map(sa.column, names), sa.column("content", sa.JSON))
    unfinished, db = saved.c.kind.in_(("draft", "upload")), op.get_bind()
    for row in db.execute(sa.select(saved).where(unfinished)).all():
        content = {**row.content, "name": row.name}
        if row.kind == "draft":
            kind, content["layout_name"] = "drawing", row.layout
        else:
            kind = "preview" if row.key.startswith("preview ") else "upload"
        key = {"guild_id": row.guild_id, "user_id": row.owner_id, "kind": kind}
        rest = {"id": content["id"], "content": content, "saved_at": time.time()}
        db.execute(sa.insert(drafts), key | rest)
    db.execute(sa.delete(saved).where(unfinished))


def upgrade() -> None:
    drafts = op.create_table(
        "drafts",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, primary_key=True, autoincrement=False),
        sa.Column("id", sa.BigInteger, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
    )
    _move_drafts(drafts)
    op.create_table(
        "marks",
        sa.Column("subject", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, primary_key=True, autoincrement=False),
        sa.Column("mark", sa.Text, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
    )
    op.add_column("challenges", sa.Column("seen_at", sa.Double, nullable=False, server_default="0"))
    op.add_column(
        "proof_pictures",
        sa.Column("spoiler", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.add_column(
        "proofs", sa.Column("pictures_gone", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE proofs SET pictures_gone = true WHERE pictures > 0 AND message_id IS NULL "
        "AND id NOT IN (SELECT proof_id FROM proof_pictures WHERE content IS NOT NULL)"
    )
    op.add_column("identity", sa.Column("application_id", sa.BigInteger))
    op.add_column("challenges", sa.Column("struck", sa.JSON, nullable=False, server_default="[]"))
