"""What a round puts in the outbox, and when each of its posts goes out of date."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.rules.bingo import events as ev
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member
from bot.services import outbox
from bot.services.bingo.change import Change
from bot.services.outbox import REPLY_SECONDS, Kinds
from data import outbox as posts
from data import rounds, voice
from data.database import Connection
from data.outbox import Post
from data.timers import Timer, TimerKind

NEWS = Kinds[ev.News](ev.News)
OFFERS = (ev.Letter.INVITED, ev.Letter.PRICE_UP, ev.Letter.QUIET)  # letters that have Join

_GATHER_SECONDS = 3  # so that one post serves everyone whose DMs turn out to be closed
_WINDOWS = (ev.ClaimsOpened, ev.ClaimsReopened, ev.Closing)
_LASTING = (ev.Opened.kind, ev.WinShown.kind, ev.NightEnded.kind)
_PASSING = [kind for kind in NEWS.names if kind not in _LASTING]
_SEATING = (ev.Seated, ev.Left, ev.CameBack, ev.Charged, ev.Refunded)
# Each kind of post that is kept, and the events that can make it untrue.
_REDRAWN_ON = {
    ev.Opened: (
        *_SEATING,
        ev.Told,
        ev.Adjusted,
        ev.Claimed,
        ev.WinRemoved,
        ev.StageWon,
        ev.Finished,
    ),
    ev.Started: (ev.Extended,),
    ev.Paused: (ev.Extended,),
    ev.Extended: (ev.Extended,),
    ev.EndingSoon: (ev.Claimed, ev.WinRemoved),
    ev.LetterUndelivered: (ev.Adjusted, ev.Finished),
    ev.StageWon: (ev.Claimed, ev.WinRemoved, ev.Adjusted, ev.StageWon, ev.Finished),
    ev.Closed: (ev.Claimed, ev.WinRemoved),
    ev.WinShown: (ev.WinRemoved, ev.StageWon, ev.Finished),
}


@dataclass(frozen=True)
class ChannelLost:
    kind = "channel lost"


@dataclass(frozen=True)
class VoiceLost:
    kind = "voice lost"
    trouble: voice.Trouble


Private = ev.Told | ChannelLost | VoiceLost


def round_timer(round_: Round, wake_at: float) -> Timer:
    return Timer(TimerKind.ROUND, round_.id, round_.guild_id, wake_at)


def publish(db: Connection, made: Change, now: float, *, answered: bool) -> None:
    """Post a change's news, and bring the round's earlier messages into line with it."""
    round_ = made.round
    if not made.has(ev.Opened):
        _redraw(db, made, now)
    losers = [e.win.who.user_id for e in made.every(ev.WinRemoved) if isinstance(e.win.who, Member)]
    for event in made.events:
        if (
            isinstance(event, ev.Opened | ev.Paused | ev.NightEnded) and answered
        ):  # the reply will be the post
            outbox.post(db, round_, event, now + REPLY_SECONDS, in_order=type(event) is ev.Opened)
        elif isinstance(event, ev.Undone | ev.ClaimRejected):
            outbox.post(db, round_, event, now, to=losers)
        elif isinstance(event, ev.News):
            outbox.post(db, round_, event, now)
    if made.has(ev.Started, ev.Extended, ev.WinRemoved, ev.Finished):
        plan_warning(db, round_, now, afresh=made.has(ev.Extended))
    outbox.send_dms(db, round_, [(told.user_id, told) for told in made.every(ev.Told)], now)
    if made.has(ev.Finished) and round_.ending and round_.ending.lost_channel and round_.host_id:
        outbox.send_dms(db, round_, [(round_.host_id, ChannelLost())], now)
    elif made.has(ev.Adjusted, ev.WinRemoved) and round_.started:
        tidy(db, round_, now)


def _redraw(db: Connection, made: Change, now: float) -> None:
    round_ = made.round
    kinds = {kind for kind, causes in _REDRAWN_ON.items() if made.has(*causes)}
    if made.has(ev.Called) and round_.stage:  # the last result may have said to claim at once
        kinds.add(ev.StageWon)
    if any(not isinstance(event.win.who, Member) for event in made.every(ev.Claimed)):
        kinds.add(ev.WinShown)  # a paper card's name may have been corrected
    if round_.ending and round_.ending.lost_channel:
        kinds &= {ev.Opened}
    if round_.over and made.has(ev.Claimed, ev.WinRemoved):
        _redraw_night(db, round_, now)
    if kinds:
        outbox.redraw(db, round_, kinds, now)
    first_call = made.has(ev.Called) and len(round_.called) == 1
    if first_call or made.has(ev.Edited, ev.Started, ev.ClaimsOpened, ev.Finished):
        outbox.redraw(db, round_, [ev.Told], now)
        return
    for event in made.events:
        if isinstance(event, ev.Seated | ev.Left | ev.PlayerChanged):
            outbox.redraw(db, round_, [ev.Told], now, event.player.user_id)
        elif isinstance(event, ev.Told):
            outbox.redraw(db, round_, [ev.Told], now, event.user_id)


def _redraw_night(db: Connection, changed: Round, now: float) -> None:
    """Redraw the later posts that count a finished round's wins, after one has come or gone."""
    kinds = ev.Opened, ev.StageWon, ev.Closed, ev.NightEnded
    for round_id in rounds.of_night(db, changed.guild_id, changed.night_id):
        if round_id >= changed.id:
            rounds.lock(db, round_id)
            outbox.redraw(db, replace(changed, id=round_id), kinds, now)


def plan_warning(db: Connection, round_: Round, now: float, *, afresh: bool = False) -> None:
    """See that a game with a set end has one warning, sent or waiting, until it is over."""
    if not (round_.ends_at and round_.started):
        return
    planned = posts.find(db, round_.id, [ev.EndingSoon.kind])
    if afresh or round_.over:
        outbox.withdraw(db, planned, now)
    if not round_.over and (afresh or not planned):
        outbox.post(db, round_, ev.EndingSoon(), max(round_.warn_at, now), in_order=False)


def tidy(db: Connection, round_: Round, now: float) -> None:
    """Withdraw the posts that the game has moved on from."""
    if not (round_.ending and round_.ending.lost_channel):
        found = [(post, NEWS.read(post)) for post in posts.find(db, round_.id, _PASSING)]
        outbox.withdraw(db, list(_outdated(round_, found)), now)


def _outdated(round_: Round, found: list[tuple[Post, ev.News]]) -> Iterator[Post]:
    calls_to_keep = 2 if round_.options.history else 1
    standing, window_open, results = set(round_.called), round_.claims_open, set[int]()
    for newer, (post, news) in enumerate(reversed(found)):
        if post.message_id is None and not isinstance(news, ev.Paused):
            continue
        match news:
            case ev.StageWon(stage):
                stale = stage >= round_.stage or stage in results
                results.add(stage)
                window_open = False
            case ev.Closed():
                stale = not round_.over or news.reason is not round_.ending or -1 in results
                results.add(-1)
            case _ if round_.over:
                stale = newer > 0 or not isinstance(news, ev.ClaimRejected)
            case ev.Called(ball):
                stale = not (calls_to_keep and ball in standing)
                calls_to_keep -= not stale
                standing.discard(ball)
            case ev.Paused():
                stale = not round_.paused
            case ev.PauseRanOut():
                stale = round_.paused
            case _:
                stale = isinstance(news, _WINDOWS) and not window_open
                voided = isinstance(news, ev.Undone) and news.voided
                window_open &= not (voided or isinstance(news, ev.ClaimWithdrawn))
        if stale:
            yield post


def tell_in_channel(db: Connection, round_id: int, told: ev.Told, now: float) -> None:
    """Give a letter in the channel, to someone whose DMs are closed."""
    round_, news = rounds.get(db, round_id), ev.LetterUndelivered(told.letter)
    if round_ is None or round_.over:
        return
    for post in posts.find(db, round_id, [news.kind]):
        if post.message_id is None and NEWS.read(post) == news:
            posts.address(db, post.id, [told.user_id])
            outbox.redraw(db, round_, [ev.LetterUndelivered], now)
            return
    outbox.post(db, round_, news, now + _GATHER_SECONDS, to=[told.user_id], in_order=False)


def report_voice(db: Connection, round_id: int, trouble: voice.Trouble, now: float) -> None:
    """Tell the host what is wrong with the voice, unless they have been told that already."""
    round_ = rounds.get(db, round_id, lock=True)
    if round_ and voice.note(db, round_id, trouble) and round_.host_id:
        outbox.send_dms(db, round_, [(round_.host_id, VoiceLost(trouble))], now)
