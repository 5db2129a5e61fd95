"""The caller's transactions: timers running out, and posts going to the channel."""

from dataclasses import dataclass
from typing import Any

from bot.services.hall import flow, results, seating
from bot.services.hall import round as stored
from bot.services.hall.round import LAST_CALL, Round, State
from data import rounds
from data.database import Connection

# A post this late or less keeps the beat. A later one moves it, so players lose no time.
_SLACK = 0.1
# Clocks round to the microsecond, and a timer may fire a hair early.
EPSILON = 0.001
# With waits that double up to a minute, this is about half an hour of trying.
_MOST_FAILURES = 35
LOBBY_POST = 1


@dataclass(frozen=True)
class Post:
    """Something to tell the channel. It comes with the lobby or result that it shows."""

    round: Round
    number: int
    kind: str
    detail: dict[str, Any]
    lobby: seating.Lobby | None = None
    result: results.Result | None = None

    @property
    def nonce(self) -> str:
        """The same on every try, so that Discord drops a repeat. At most 25 characters."""
        return f"{self.round.id:x}-{self.number:x}"


def _next_post(db: Connection, round_: Round) -> Post | None:
    row = next((p for p in rounds.posts_of(db, round_.id) if p["message_id"] is None), None)
    if row is None:
        round_.wake_at = None if round_.over else round_.due_at
        return None
    kind, detail = row["kind"], row["detail"]
    lobby = seating.lobby(db, round_.id) if kind == "lobby" else None
    result = None
    if kind in ("claimed", "result", "closed"):
        result = results.result(db, round_, detail.get("stage", round_.stage))
    return Post(round_, row["number"], kind, detail, lobby, result)


def _expire(db: Connection, round_: Round, now: float) -> None:
    if round_.idle:
        flow.finish(db, round_, now, "idle")
    elif round_.state is State.CLAIMING:
        flow.close_window(db, round_, now)
    elif round_.state is State.LAST_CALL:
        flow.record(db, round_, now, {})
        flow.finish(db, round_, now, "no winner")
    elif round_.options.host_calls:
        round_.held = False
        round_.restart_timer(now)
    else:
        flow.call(db, round_, max(round_.due_at, now - _SLACK))


def advance(db: Connection, round_id: int, now: float) -> Post | None:
    """The next thing to post. The timer acts only once everything before it has been posted."""
    round_ = stored.find(db, round_id, lock=True)
    if round_ is None or round_.wake_at is None or round_.wake_at > now + EPSILON:
        return None
    post = _next_post(db, round_)
    if post is None and not round_.over and round_.due_at <= now + EPSILON:
        _expire(db, round_, now)
        post = _next_post(db, round_)
    stored.save(db, round_)
    return post


def posted(db: Connection, round_id: int, number: int, message_id: int, now: float) -> Post | None:
    """Note that a post is in the channel, and return the one after it."""
    round_ = stored.find(db, round_id, lock=True)
    if round_ is None:
        return None
    if number == LOBBY_POST:
        round_.lobby_message_id = message_id
    rounds.set_post_message(db, round_id, number, message_id)
    round_.failures = 0
    if not round_.over:
        round_.due_at = max(round_.due_at, now + round_.timer - _SLACK)
    post = _next_post(db, round_)
    stored.save(db, round_)
    return post


def failed(db: Connection, round_id: int, now: float) -> bool:
    """A post did not go through. Says whether there will be another try."""
    round_ = stored.find(db, round_id, lock=True)
    if round_ is None:
        return False
    round_.wake_at = now + min(2**round_.failures, 60)
    round_.failures += 1
    stored.save(db, round_)
    if round_.failures >= _MOST_FAILURES:
        abandon(db, round_id, now)
    return round_.failures < _MOST_FAILURES


def abandon(db: Connection, round_id: int, now: float) -> None:
    """The channel is out of reach for good. Claims already made still win."""
    round_ = stored.find(db, round_id, lock=True)
    if round_ is None:
        return
    if not round_.over:
        flow.settle_stage(db, round_, now)
        flow.finish(db, round_, now)
    rounds.delete_posts(db, round_id, [post["number"] for post in rounds.posts_of(db, round_id)])
    round_.wake_at = None
    stored.save(db, round_)


def abandon_channel(db: Connection, channel_id: int, now: float) -> None:
    if round_id := rounds.live_in_channel(db, channel_id):
        abandon(db, round_id, now)


def recover(db: Connection, round_id: int, now: float) -> None:
    """Players could not claim for a while, so give them the current timer afresh."""
    round_ = stored.find(db, round_id, lock=True)
    if round_ is None or round_.over:
        return
    round_.due_at = max(round_.due_at, now + (LAST_CALL if round_.idle else round_.timer))
    unsent = any(post["message_id"] is None for post in rounds.posts_of(db, round_id))
    if round_.state is State.CLAIMING and not unsent:
        round_.announce(db, "reopened", now)
    stored.save(db, round_)


def stale_posts(db: Connection, round_id: int) -> tuple[int, dict[int, int]]:
    """The channel, and the messages there that should go, by post number."""
    round_ = stored.find(db, round_id)
    if round_ is None:
        return 0, {}
    sent = [p for p in rounds.posts_of(db, round_id) if p["message_id"] is not None]
    calls = [p for p in sent if p["kind"] == "call"]
    standing = {p["detail"]["ball"]: p for p in calls if p["detail"]["ball"] in round_.called}
    kept = sorted(p["number"] for p in standing.values())[-2 if round_.options.history else -1 :]
    return round_.channel_id, {
        p["number"]: p["message_id"] for p in calls if p["number"] not in kept
    }


def forget_posts(db: Connection, round_id: int, numbers: list[int]) -> None:
    rounds.delete_posts(db, round_id, numbers)
