"""The posts that a challenge makes. Each is kept, and redrawn whenever it stops being true."""

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TypeAlias

from bot.rules.challenge import Challenge, Proof, ProofStatus
from bot.services import outbox
from bot.services.outbox import Subject
from data.database import Connection

_SECONDS_BETWEEN_EDITS = 5


@dataclass(frozen=True)
class MainPost:
    """The one post with the buttons and the standings."""

    kind = "challenge"


@dataclass(frozen=True)
class Begun:
    kind = "challenge begun"


@dataclass(frozen=True)
class Reminder:
    kind = "challenge reminder"


@dataclass(frozen=True)
class NewsPost:
    kind = "challenge bulletin"
    at: float


@dataclass(frozen=True)
class Result:
    kind = "challenge result"


@dataclass(frozen=True)
class ProofPost:
    kind = "challenge proof"
    proof_id: int


@dataclass(frozen=True)
class Rejection:
    """The DM that tells a player why."""

    kind = "challenge rejection"
    proof_id: int
    edition: int


ChallengePost: TypeAlias = MainPost | Begun | Reminder | NewsPost | Result | ProofPost | Rejection


def post(
    db: Connection, challenge: Challenge, content: ChallengePost, at: float, key: str = ""
) -> None:
    outbox.post(db, challenge, content, at, in_order=False, gap=_SECONDS_BETWEEN_EDITS, key=key)


def news_key(challenge: Challenge, at: float) -> str:
    return f"b{challenge.id:x}{int(at):x}"


def proof_key(proof_id: int) -> str:
    return f"p{proof_id}"


def rejection_key(proof_id: int, edition: int) -> str:
    return f"r{proof_id:x}-{edition:x}"


def show_proof(db: Connection, challenge: Challenge, proof: Proof, now: float) -> None:
    """Bring a proof's post up to date, or post it if it needs one and has none."""
    if outbox.redraw_one(db, proof_key(proof.id), now):
        return
    if challenge.options.review_id:
        needs_post = proof.status is ProofStatus.WAITING
    else:
        counted_at_once = proof.status is ProofStatus.APPROVED and not proof.edition
        needs_post = counted_at_once and proof.pictures > 0
    if needs_post:
        place = place_of_proofs(challenge)
        outbox.post(db, place, ProofPost(proof.id), now, in_order=False, key=proof_key(proof.id))


def redraw_proofs(
    db: Connection, challenge: Challenge, proof_ids: Iterable[int], now: float
) -> None:
    outbox.redraw_many(db, challenge, [*map(proof_key, proof_ids)], now)


def place_of_proofs(challenge: Challenge) -> Subject:
    channel_id = challenge.options.review_id or challenge.channel_id
    return SimpleNamespace(id=challenge.id, guild_id=challenge.guild_id, channel_id=channel_id)
