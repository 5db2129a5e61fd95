"""Proofs whose pictures were still arriving when the bot stopped, or never came."""

from bot.rules.challenge.challenge import Challenge
from bot.rules.challenge.proofs import Proof
from bot.rules.message import Message, joined, message
from bot.services import notices
from data import proofs
from data.database import Connection

LOST = message("I could not save a picture, so that proof is not stored. Please send it again.")


def tell_sender(
    db: Connection, challenge: Challenge, proof: Proof, outcome: Message, now: float
) -> None:
    """Tell someone what became of a proof, when its own reply can no longer do so."""
    if proof.user_id:
        about = message(
            "I was interrupted while your proof for {square} in {channel} was arriving.",
            square=challenge.board.name(proof.square),
            channel=f"<#{challenge.channel_id}>",
        )
        text = joined((f"<@{proof.user_id}>", about, outcome), " ")
        notices.tell_person(db, challenge, proof.user_id, text, now, or_channel=True)


def drop_stalled(db: Connection, challenge: Challenge, before: float, now: float) -> None:
    for proof in proofs.stalled(db, challenge.id, before):
        proofs.drop_arriving(db, proof.id)
        tell_sender(db, challenge, proof, LOST, now)
