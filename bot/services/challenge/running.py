"""Keep a challenge's time: its start, reminder, news and end, all on one timer."""

from bot.rules.challenge.challenge import Challenge, Phase
from bot.rules.challenge.proofs import Status
from bot.rules.message import message
from bot.services import notices, outbox
from bot.services.challenge import arrivals, posts, views
from bot.services.challenge.posts import Begun, Poster, Reminder, Result
from bot.services.scheduler import EPSILON
from data import challenges, marks, proofs, timers
from data.database import Connection
from data.timers import Timer, TimerKind

RECOUNT_AFTER = 2  # seconds, so that a run of verdicts shares one recount
_ARRIVES_WITHIN = 900  # after which a proof's interaction has expired


def store(db: Connection, challenge: Challenge, now: float) -> None:
    """Save a challenge that has changed, end it if nothing waits, and set its timer."""
    unjudged = [Status.ARRIVING, Status.WAITING]
    if challenge.phase is Phase.JUDGING and not proofs.count(db, challenge.id, unjudged):
        finish(db, challenge, now)
    challenges.save(db, challenge)
    due = [challenge.phase_ends_at, challenge.recount_at, challenge.next_look_at]
    if challenge.phase is Phase.JUDGING and proofs.count(db, challenge.id, [Status.ARRIVING]):
        due.append(now + _ARRIVES_WITHIN)
    due_at = min(filter(None, due))
    timers.put(db, Timer(TimerKind.CHALLENGE, challenge.id, challenge.guild_id, due_at))


def scores_changed(db: Connection, challenge: Challenge, now: float) -> None:
    challenge.recount_at = challenge.recount_at or now + RECOUNT_AFTER
    outbox.redraw(db, challenge, [Poster, Result], now)
    store(db, challenge, now)


def begin(db: Connection, challenge: Challenge, now: float) -> None:
    challenge.phase, challenge.starts_at = Phase.RUNNING, min(now, challenge.starts_at or now)
    challenge.seen_at = now
    outbox.redraw(db, challenge, [Poster], now)
    posts.post(db, challenge, Begun(), now)


def finish(db: Connection, challenge: Challenge, now: float) -> None:
    if challenge.began:
        challenge.recount_at, challenge.result_due = now, True
    challenge.struck = sorted(views.struck(db, challenge))
    marks.clear(db, challenge.id)
    challenge.phase = Phase.OVER if challenge.began else Phase.CANCELLED
    challenge.ended_at = now
    outbox.redraw(db, challenge, [Poster, Begun, Reminder], now)


def recover(db: Connection, challenge_id: int, now: float) -> None:
    """Give back the playing time that was missed, if the deadline passed while the bot was away."""
    challenge = challenges.get(db, challenge_id, lock=True)
    if challenge is None or not challenge.make_up_for_absence(now):
        return
    if not challenge.began:
        begin(db, challenge, now)
    challenge.seen_at = now
    text = message(
        "I was away when the deadline passed, so it has moved to {when}.",
        when=f"<t:{int(challenge.deadline)}:f> (<t:{int(challenge.deadline)}:R>)",
    )
    notices.tell_channel(db, challenge, text, now)
    outbox.redraw(db, challenge, [Poster, Reminder], now)
    store(db, challenge, now)


def advance(db: Connection, challenge_id: int, now: float) -> None:
    """Do whatever is due, but for the news, which needs a recount."""
    challenge = challenges.get(db, challenge_id, lock=True)
    if challenge is None:
        timers.clear(db, TimerKind.CHALLENGE, challenge_id)
        return
    challenge.seen_at = now
    if challenge.phase_ends_at <= now + EPSILON:
        if challenge.over:
            challenges.delete_some(db, challenge_id)  # the timer stays due until all is gone
            return
        _next_phase(db, challenge, now)
    arrivals.drop_stalled(db, challenge, now - _ARRIVES_WITHIN + 1, now)
    store(db, challenge, now)


def _next_phase(db: Connection, challenge: Challenge, now: float) -> None:
    if challenge.phase is Phase.WAITING and challenge.starts_at:
        begin(db, challenge, now)
    elif challenge.phase is Phase.WAITING:
        finish(db, challenge, now)
        why = message("Nobody started the challenge within 60 days, so I have called it off.")
        notices.tell_channel(db, challenge, why, now)
    elif challenge.phase is Phase.JUDGING:
        finish(db, challenge, now)
        why = message("Some proofs were not judged within 60 days, so they do not count.")
        notices.tell_channel(db, challenge, why, now)
    elif now + EPSILON < challenge.deadline:
        challenge.reminded = True
        posts.post(db, challenge, Reminder(), now)
    else:
        challenge.phase = Phase.JUDGING
        outbox.redraw(db, challenge, [Poster, Begun, Reminder], now)
