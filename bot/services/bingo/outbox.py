"""Getting a round's news to its channel, in order, and running its timer once that is done."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.services import server_settings
from bot.services.bingo import dms, results, seating
from bot.services.bingo.changes import commit, round_timer
from bot.services.scheduler import EPSILON
from data import posts, rounds, seats, timers
from data.database import Connection
from data.notices import notify
from data.timers import TimerKind

# With waits that double up to a minute, this is about half an hour of trying.
_MOST_TRIES = 35
_MOST_EDITED = 50
# What a finished game leaves in its channel.
_LASTING = (ev.Opened, ev.StageWon, ev.CardShown, ev.PaperShown, ev.Closed)


@dataclass(frozen=True)
class Outgoing:
    """Something to tell the channel. It comes with the lobby or result that it shows."""

    round: Round
    number: int
    news: ev.News
    addressees: Mapping[int, str]  # names by ID
    lobby: seating.Lobby | None = None
    result: results.Result | None = None
    language: str = "en"  # the server's

    @property
    def nonce(self) -> str:
        """The same on every try, so that Discord drops a repeat. At most 25 characters."""
        return f"{self.round.id:x}-{self.number:x}"


@dataclass(frozen=True)
class CaughtUp:
    """A notice that the channel has been told everything, so cards may show it too."""

    round: Round


def _next(db: Connection, round_: Round) -> Outgoing | None:
    post = posts.first_unsent(db, round_.id)
    if post is None:
        return None
    lobby, result, addressees = None, None, {}
    match post.news:
        case ev.Opened():
            lobby = seating.lobby(db, round_.id)
        case ev.Undone() | ev.ClaimRejected() | ev.LetterUndelivered():
            addressees = posts.addressed_to(db, round_.id, post.number)
        case ev.CardShown(stage):
            result = results.result(
                db, round_, stage, posts.addressed_to(db, round_.id, post.number)
            )
        case ev.StageWon(stage):
            result = results.result(db, round_, stage)
        case ev.ClaimsOpened() | ev.Closed():
            result = results.result(db, round_, round_.stage)
    language = server_settings.load(db, round_.guild_id).language
    return Outgoing(round_, post.number, post.news, addressees, lobby, result, language)


def _rest(db: Connection, round_: Round) -> None:
    """Nothing is waiting to be posted."""
    if round_.over:
        timers.clear(db, TimerKind.ROUND, round_.id)
    else:
        timers.put(db, round_timer(round_, round_.due_at))


def advance(db: Connection, round_id: int, now: float) -> Outgoing | None:
    """The next thing to post. The timer acts only once everything before it has been posted."""
    round_ = rounds.get(db, round_id, lock=True)
    wake_at = timers.due_at(db, TimerKind.ROUND, round_id)
    if round_ is None:
        timers.clear(db, TimerKind.ROUND, round_id)
    if round_ is None or wake_at is None or wake_at > now + EPSILON:
        return None
    post = _next(db, round_)
    if post is None and not round_.over and round_.due_at <= now + EPSILON:
        commit(db, round_, round_.expire(now, seats.load(db, round_)), now)
        post = _next(db, round_)
    if post is None:
        _rest(db, round_)
    return post


def posted(
    db: Connection, round_id: int, number: int, message_id: int, now: float
) -> Outgoing | None:
    """Note that a post is in the channel, and return the one after it."""
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is None:
        return None
    posts.set_message(db, round_id, number, message_id)
    commit(db, round_, round_.heard(now), now)
    if following := _next(db, round_):
        return following
    _rest(db, round_)
    if number != seating.LOBBY_POST:
        notify(db, CaughtUp(round_))
    return None


def failed(db: Connection, round_id: int, now: float) -> None:
    """A post did not go through. Wait and try again, or in the end give up."""
    round_, post = rounds.get(db, round_id, lock=True), posts.first_unsent(db, round_id)
    if round_ is None or post is None:
        return
    posts.set_tries(db, round_id, post.number, post.tries + 1)
    timers.put(db, round_timer(round_, now + min(2**post.tries, 60)))
    if post.tries + 1 >= _MOST_TRIES:
        abandon(db, round_id, now, ev.Ending.UNREACHABLE)


def abandon(db: Connection, round_id: int, now: float, reason: ev.Ending) -> None:
    """The channel is out of reach for good."""
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is None:
        return
    commit(db, round_, round_.abandon(now, seats.load(db, round_), reason), now)
    posts.remove(db, round_id, [p.number for p in posts.of_round(db, round_id) if not p.message_id])
    _rest(db, round_)
    notify(db, CaughtUp(round_))


def abandon_channel(db: Connection, channel_id: int, now: float) -> None:
    if round_id := rounds.live_in_channel(db, channel_id):
        abandon(db, round_id, now, ev.Ending.DELETED)


def recover(db: Connection, round_id: int, now: float) -> Round | None:
    round_ = rounds.get(db, round_id, lock=True)
    if round_ is not None and not round_.over:
        waiting = posts.first_unsent(db, round_id) is not None
        commit(db, round_, round_.recover(now, news_waiting=waiting), now)
        dms.deal_at(db, round_id, now)
    return round_


def stale_posts(db: Connection, round_: Round) -> dict[int, int]:
    """The messages in the channel that should go, by post number."""
    sent = posts.of_round(db, round_.id)
    if round_.over:  # the newest stays whatever it is, so that no post's number comes twice
        return {
            p.number: p.message_id
            for p in sent[:-1]
            if p.message_id and not isinstance(p.news, _LASTING)
        }
    calls = {p.number: p.news.ball for p in sent if p.message_id and isinstance(p.news, ev.Called)}
    undone_at = {p.news.ball: p.number for p in sent if isinstance(p.news, ev.Undone)}
    standing = [number for number, ball in calls.items() if undone_at.get(ball, 0) < number]
    stale = set(calls) - set(standing[-2 if round_.options.history else -1 :])
    shouts: list[int] = []  # since the last win
    for post in sent:
        match post.news:
            case ev.ClaimsOpened() | ev.ClaimsReopened():
                shouts.append(post.number)
            case ev.StageWon():
                shouts = []
            case ev.Undone(voided=voided) if voided:
                stale.update(shouts)
            case ev.ClaimWithdrawn():
                stale.update(shouts)
    return {p.number: p.message_id for p in sent if p.message_id and p.number in stale}


def with_buttons(db: Connection, round_: Round) -> list[tuple[Outgoing, int]]:
    """The lasting posts of a finished game that had buttons for playing it, and their messages."""
    found = []
    for post in (
        [] if round_.options.bot_calls else posts.of_round(db, round_.id)[:-1][-_MOST_EDITED:]
    ):
        if post.message_id and isinstance(post.news, ev.StageWon | ev.CardShown):
            people = posts.addressed_to(db, round_.id, post.number)
            found.append((Outgoing(round_, post.number, post.news, people), post.message_id))
    return found
