"""Add challenges, with their players, proofs, pictures, verdicts and news."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def _key(name: str, kind: Any = sa.BigInteger, parent: str = "") -> sa.Column[Any]:
    owner = [sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")] if parent else []
    return sa.Column(name, kind, *owner, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "challenges",
        _key("id"),
        *_required(sa.BigInteger, "guild_id", "channel_id", "host_id"),
        sa.Column("live_channel_id", sa.BigInteger, unique=True),
        *_required(sa.Text, "host_name", "phase"),
        *_required(sa.JSON, "options", "unreachable"),
        *_required(sa.Double, "opened_at"),
        *(sa.Column(name, sa.Double) for name in ("starts_at", "ended_at", "recount_at")),
        *_required(sa.Boolean, "reminded"),
        *_required(sa.Integer, "entrants"),
    )
    op.create_index("ix_challenges_guild", "challenges", ["guild_id"])
    op.create_table(
        "entrants",
        _key("challenge_id", parent="challenges"),
        _key("user_id"),
        *_required(sa.Text, "name"),
        *_required(sa.Integer, "team"),
    )
    op.create_index("ix_entrants_user", "entrants", ["user_id"])
    owner = sa.ForeignKey("challenges.id", ondelete="CASCADE")
    op.create_table(
        "proofs",
        _key("id"),
        sa.Column("challenge_id", sa.BigInteger, owner, nullable=False),
        *_required(sa.BigInteger, "guild_id", "user_id", "count"),
        *_required(sa.Text, "name", "note", "status"),
        *_required(sa.Integer, "team", "square", "edition", "pictures"),
        *_required(sa.Double, "sent_at"),
        *(sa.Column(name, sa.BigInteger) for name in ("repeats_id", "channel_id", "message_id")),
    )
    op.create_index(
        "ix_proofs_status", "proofs", ["challenge_id", "status", "id", "team", "square", "count"]
    )
    op.create_index("ix_proofs_team", "proofs", ["challenge_id", "team", "square"])
    op.create_index("ix_proofs_user", "proofs", ["user_id", "challenge_id"])
    op.create_table(
        "proof_pictures",
        _key("proof_id", parent="proofs"),
        _key("number", sa.Integer),
        *_required(sa.Text, "fingerprint", "fingerprint_as_sent", "extension"),
        sa.Column("content", sa.LargeBinary),
    )
    op.create_index("ix_proof_pictures_fingerprint", "proof_pictures", ["fingerprint"])
    op.create_index("ix_proof_pictures_as_sent", "proof_pictures", ["fingerprint_as_sent"])
    op.create_table(
        "verdicts",
        _key("proof_id", parent="proofs"),
        *_required(sa.BigInteger, "user_id"),
        *_required(sa.Text, "name", "reason"),
        *_required(sa.Double, "at"),
        *_required(sa.Boolean, "own_team"),
    )
    op.create_index("ix_verdicts_user", "verdicts", ["user_id"])
    op.create_table(
        "facts",
        _key("challenge_id", parent="challenges"),
        *(_key(name, sa.Integer) for name in ("feat", "team", "which")),
        *_required(sa.Double, "bulletin"),
        *_required(sa.Boolean, "holds"),
    )
