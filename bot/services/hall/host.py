"""The host's controls."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.errors import RuleError
from bot.rules.text import fold, quote
from bot.services import house
from bot.services.hall import claims, flow
from bot.services.hall import round as stored
from bot.services.hall.round import Round, State
from bot.services.request import Request
from data import seats, wins
from data.database import Connection

_WHY_NOT = {
    State.LOBBY: "The game has not started yet. Press `Start` or use `/hall start`.",
    State.CLAIMING: "Claims are open, so the calls have stopped. The result is seconds away.",
    State.LAST_CALL: "Everything has been called. Players have a minute to claim.",
}


def check_control(request: Request, round_: Round) -> None:
    if request.user_id != round_.host_id and not request.moderator:
        raise RuleError("Only the game's host, or someone with Manage Messages, can do that.")


@contextmanager
def _controlling(db: Connection, request: Request, round_id: int | None = None) -> Iterator[Round]:
    with stored.changing(db, round_id or stored.in_channel(db, request.channel_id)) as round_:
        check_control(request, round_)
        yield round_


def _check_calling(round_: Round) -> None:
    if round_.state is not State.CALLING:
        raise RuleError(_WHY_NOT[round_.state])


def start(db: Connection, request: Request, round_id: int | None = None) -> Round:
    with _controlling(db, request, round_id) as round_:
        if round_.state is not State.LOBBY:
            raise RuleError("The game has already started.")
        if not seats.seated(db, round_.id):
            raise RuleError("Nobody has joined yet. Press `Join` first: you can practise alone.")
        round_.state = State.CALLING
        if round_.options.host_calls:
            round_.restart_timer(request.now)
        else:
            flow.call(db, round_, request.now)
        return round_


def pause(db: Connection, request: Request) -> Round:
    with _controlling(db, request) as round_:
        _check_calling(round_)
        if round_.paused:
            raise RuleError("The game is already paused. Go on with `/hall resume`.")
        round_.paused = True
        round_.restart_timer(request.now)
        return round_


def resume(db: Connection, request: Request) -> Round:
    with _controlling(db, request) as round_:
        _check_calling(round_)
        if not round_.paused:
            raise RuleError("The game is not paused. `/hall pause` stops the calls.")
        round_.paused = False
        round_.restart_timer(request.now)
        return round_


def set_pace(db: Connection, request: Request, pace: int) -> Round:
    house.check_pace(pace)
    with _controlling(db, request) as round_:
        round_.pace = pace
        if round_.state is State.CALLING and not round_.idle:
            round_.restart_timer(request.now)
        return round_


def _check_may_call(db: Connection, request: Request, round_: Round) -> None:
    if round_.options.host_calls and round_.pot and seats.player(db, round_.id, request.user_id):
        raise RuleError("You are playing for this pot, so someone else has to make the calls.")


def call(db: Connection, request: Request, phrase: str | None = None) -> Round:
    """Call the next ball now, or the phrase given."""
    with _controlling(db, request) as round_:
        if phrase is not None and not round_.options.host_calls:
            raise RuleError(
                "The bot draws the calls in this game; `/hall next` hurries it. To choose them, "
                "open a word game with `caller: host`."
            )
        if phrase is None and round_.options.host_calls:
            raise RuleError("You choose the calls in this game. Use `/hall call phrase:`.")
        _check_calling(round_)
        _check_may_call(db, request, round_)
        if round_.held:
            after = "`/hall resume` goes on from here" if round_.paused else "Wait a few seconds"
            raise RuleError(f"Players get time to claim before the next call. {after}.")
        flow.call(db, round_, request.now, None if phrase is None else _find(round_, phrase))
        return round_


def _find(round_: Round, typed: str) -> int:
    phrases = {fold(phrase): ball for ball, phrase in enumerate(round_.options.phrases, 1)}
    wanted = fold(typed)
    if wanted in phrases:
        return phrases[wanted]
    close = [b for key, b in phrases.items() if wanted in key and b not in round_.called]
    if len(close) == 1 and wanted:
        return close[0]
    problem = "fits several phrases" if close else "is not in this game's list"
    raise RuleError(f"{quote(typed)} {problem}. Pick one of the suggestions as you type.")


def phrases(db: Connection, request: Request, *, called: bool) -> list[str]:
    """What the host could take back or call. Nobody else gets to see."""
    try:
        round_ = stored.live(db, stored.in_channel(db, request.channel_id))
        check_control(request, round_)
    except RuleError:
        return []
    if not round_.options.host_calls:
        return []
    waiting = [ball for ball in range(1, round_.options.balls + 1) if ball not in round_.called]
    return [round_.label(ball) for ball in (round_.called[::-1] if called else waiting)]


def undo(db: Connection, request: Request, phrase: str | None = None) -> Round:
    """Take back a phrase called by mistake, the latest unless named, and claims that need it."""
    with _controlling(db, request) as round_:
        if not round_.options.host_calls:
            raise RuleError("Only a call that the host chose can be taken back.")
        _check_may_call(db, request, round_)
        open_calls = round_.called[wins.latest_call(db, round_.id, round_.stage) :]
        named = [b for b in open_calls if phrase is None or fold(round_.label(b)) == fold(phrase)]
        if not named or round_.ending:
            raise RuleError(
                "There is no such call to take back. `/hall undo` takes one since the last win."
            )
        round_.called = [ball for ball in round_.called if ball != named[-1]]
        round_.announce(db, "undone", request.now, ball=named[-1])
        for win in wins.of_stage(db, round_.id, round_.stage):
            best = claims.best_card(db, round_, win.user_id)
            key = (round_.id, round_.stage, win.user_id)
            if best is None or best.missing:
                wins.remove(db, *key)
            else:
                wins.change(db, *key, slot=best.slot, calls=len(round_.called))
        if not wins.of_stage(db, round_.id, round_.stage):
            round_.state = State.CALLING
            round_.restart_timer(request.now)
        return round_


def _behind(db: Connection, request: Request, round_: Round) -> bool:
    """Whether this person is playing, and is more than one away."""
    if not (round_.called and seats.player(db, round_.id, request.user_id)):
        return False
    own = claims.best_card(db, round_, request.user_id)
    return own is None or own.missing > 1


def end(db: Connection, request: Request, round_id: int | None = None) -> Round:
    """End the game. Claims already made, and a pot that a card has earned, get their window."""
    with _controlling(db, request, round_id) as round_:
        if round_.state is State.CLAIMING:
            round_.ending = True
            return round_
        away = flow.distances(db, round_) if round_.pot else Counter()
        if away[0]:
            round_.ending = True
            round_.state = State.CLAIMING
            round_.restart_timer(request.now)
            round_.announce(db, "closing", request.now)
        elif away[1] and _behind(db, request, round_):
            # The calls say when a card is one away, and ending then would be a free way out.
            raise RuleError(
                "You are playing for this pot and someone else is about to win it, so you cannot "
                "end the game now. Play on, or ask someone with Manage Messages."
            )
        else:
            flow.finish(db, round_, request.now, "ended")
        return round_
