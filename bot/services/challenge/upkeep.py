"""What a challenge does when a person is erased or barred, or a post is refused."""

from bot.rules.challenge.challenge import Challenge
from bot.rules.message import Message
from bot.services import notices, outbox
from bot.services.challenge import finding, running
from bot.services.challenge.posts import Poster
from data import challenges, marks, proofs
from data.database import Connection


def forget(db: Connection, user_id: int, now: float) -> None:
    """Erase a person from challenges. Their teams keep the points."""
    for challenge_id in sorted(challenges.involving(db, user_id)):
        if challenge := challenges.get(db, challenge_id, lock=True):
            if challenge.host_id == user_id:
                challenge.host_id, challenge.host_name = 0, ""
            challenges.save(db, challenge)  # a player's name leaves the standings too
            if not challenge.over:
                outbox.redraw(db, challenge, [Poster], now)
            who = challenges.entrant(db, challenge_id, user_id)
            if who and challenge.began and not challenge.over:
                marks.add(db, challenge.guild_id, challenge_id, marks.Kind.TEAM, user_id, who.team)
    proofs.erase(db, user_id)


def bar_changed(db: Connection, guild_id: int, now: float) -> None:
    """Recount a server's solo challenges, in which a barred player's proofs do not count."""
    for each in reversed(challenges.in_guild(db, guild_id, over=False)):
        if not each.options.teams:
            running.scores_changed(db, finding.get(db, each.id, lock=True), now)


def tell_host_once(
    db: Connection, challenge: Challenge, channel_id: int, text: Message, now: float
) -> None:
    """Tell the host that a channel takes no posts, unless they have been told."""
    if channel_id not in challenge.unreachable:
        challenge.unreachable = [*challenge.unreachable, channel_id]
        running.store(db, challenge, now)
        if challenge.host_id:
            elsewhere = channel_id != challenge.channel_id
            notices.tell_person(db, challenge, challenge.host_id, text, now, or_channel=elsewhere)
        elif channel_id != challenge.channel_id:
            notices.tell_channel(db, challenge, text, now)
