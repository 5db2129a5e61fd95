"""Find the challenge that someone means."""

from bot.rules.challenge.challenge import Challenge
from bot.rules.challenge.proofs import Proof, Status
from bot.rules.errors import RuleError
from bot.rules.message import message, public
from bot.services.request import Request
from data import challenges, proofs
from data.database import Connection


def get(db: Connection, challenge_id: int, *, lock: bool = False) -> Challenge:
    challenge = challenges.get(db, challenge_id, lock=lock)
    if challenge is None:
        raise RuleError("That challenge is over. `/challenge open` begins another.")
    return challenge


def proof(db: Connection, proof_id: int, *, lock: bool = False) -> tuple[Challenge, Proof]:
    found = proofs.get(db, proof_id)
    if found is None or found.status is Status.ARRIVING:
        raise RuleError("That challenge is over. `/challenge open` begins another.")
    challenge = get(db, found.challenge_id, lock=lock)
    return challenge, (lock and proofs.get(db, proof_id)) or found


def meant(db: Connection, request: Request, *, to_play: bool = False) -> list[Challenge]:
    """Return the challenges that a command can mean: this channel's, or else the asker's own.

    With `to_play`, it is all that they have joined and this channel's, unless they are in that.
    """
    playing, involved = (
        challenges.played_by(db, request.user_id),
        challenges.involving(db, request.user_id),
    )
    live = challenges.in_guild(db, request.guild_id, over=False)
    here = [each for each in live if each.channel_id == request.channel_id]
    joined = [each for each in live if each.id in playing]
    if to_play and joined:
        return [each for each in here if each in joined] or [*here, *joined]
    if found := here or [each for each in live if each.options.review_id == request.channel_id]:
        return found
    over = challenges.in_guild(db, request.guild_id, over=True)
    found = [c for c in over if request.channel_id in (c.channel_id, c.options.review_id)][:1]
    found += [each for each in live if each.id in involved]
    found = found or [each for each in over if each.id in involved][:1]
    if not found:
        raise RuleError(
            "There is no challenge here, and you are in none. Press **{join}** on a challenge's "
            "post, or begin one with `/challenge open`.",
            join=public(message("Join")),
        )
    return found
