"""Running a round's timer, which acts only once all its news is in the channel."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bingo import events as ev
from bot.rules.bingo.moves import timing
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member
from bot.services import outbox
from bot.services.bingo import posting
from bot.services.bingo.changes import commit
from bot.services.bingo.posting import round_timer
from bot.services.scheduler import EPSILON
from data import outbox as posts
from data import rounds, seats, timers
from data.database import Connection
from data.notices import notify
from data.timers import TimerKind

_TRIES_BEFORE_ENDING = 35  # about half an hour of the outbox's retries
_CHECK_AGAIN = 2  # seconds, while Discord has not said whether a claimant is a member


@dataclass(frozen=True)
class Posted:
    """A notice that news is in the channel. Once it has `caught_up`, cards may show it too."""

    round: Round
    news: ev.News
    caught_up: bool


class Claimants(NamedTuple):
    guild_id: int
    user_ids: set[int]


def advance(
    db: Connection,
    round_id: int,
    now: float,
    checked: Collection[int] = (),
    *,
    unsure: bool = False,
) -> Claimants | None:
    """Do what is due, or return claimants who first have to be `checked` for membership.

    `unsure` means that Discord did not answer about some of those.
    """
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is None:
        timers.clear(db, TimerKind.ROUND, round_id)
        return None
    claimants = {win.who.user_id for win in round_.open_claims if isinstance(win.who, Member)}
    if not claimants <= set(checked):
        return Claimants(round_.guild_id, claimants)
    if waiting := posts.first(db, round_id, TimerKind.POST):
        timers.put(db, round_timer(round_, now + (_CHECK_AGAIN if unsure else outbox.LONGEST_WAIT)))
        if waiting.tries >= _TRIES_BEFORE_ENDING:
            abandon(db, round_id, now, ev.Ending.UNREACHABLE)
    elif round_.over:
        posting.tidy(db, round_, now)
        timers.clear(db, TimerKind.ROUND, round_id)
    elif round_.due_at <= now + EPSILON:
        timers.clear(db, TimerKind.ROUND, round_id)
        commit(db, round_, timing.expire(seats.load(db, round_), now), now)
    else:
        wake_at = min(round_.due_at, now + _CHECK_AGAIN) if unsure else round_.due_at
        timers.put(db, round_timer(round_, wake_at))
    return None


def posted(db: Connection, round_id: int, news: ev.News, now: float) -> None:
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is None:
        return
    round_.heard(now)
    rounds.save(db, round_)
    if caught_up := posts.first(db, round_id, TimerKind.POST) is None:
        posting.tidy(db, round_, now)
        # An earlier time in a claim window is for checking on the claimants.
        set_timer = timers.bring_forward if round_.claims_open else timers.put
        set_timer(db, round_timer(round_, round_.due_at))
    notify(db, Posted(round_, news, caught_up))


def abandon(db: Connection, round_id: int, now: float, reason: ev.Ending) -> None:
    """End a round whose channel is out of reach for good."""
    if round_ := rounds.get(db, round_id, lock=True):
        unsent = [p for p in posts.find(db, round_id, posting.NEWS.names) if not p.message_id]
        posts.remove(db, [post.id for post in unsent])
        commit(db, round_, timing.abandon(seats.load(db, round_), now, reason), now)


def abandon_channel(db: Connection, channel_id: int, now: float) -> None:
    if round_id := rounds.live_in_channel(db, channel_id):
        abandon(db, round_id, now, ev.Ending.DELETED)


def recover(db: Connection, round_id: int, now: float, back_at: float) -> Round | None:
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is not None and not round_.over:
        waiting = posts.first(db, round_id, TimerKind.POST) is not None
        commit(db, round_, round_.recover(now, back_at, news_waiting=waiting), now)
        posting.plan_warning(db, round_, now)
    return round_
