"""Keep the addresses of a proof's pictures while they arrive."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    proof = sa.ForeignKey("proofs.id", ondelete="CASCADE")
    op.create_table(
        "proof_uploads",
        sa.Column("proof_id", sa.BigInteger, proof, primary_key=True, autoincrement=False),
        sa.Column("files", sa.JSON, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
    )
