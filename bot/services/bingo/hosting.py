"""The host's controls."""

from bot.reading.calls import find_phrase
from bot.rules.bingo.round import Events, Round
from bot.rules.errors import RuleError
from bot.services import server_settings
from bot.services.bingo import finding
from bot.services.bingo.capacity import check_room
from bot.services.bingo.changes import Change, Decide, change
from bot.services.request import Request
from data import seats
from data.database import Connection


def control(
    db: Connection, request: Request, decide: Decide, round_id: int | None = None
) -> Change:
    def checked(round_: Round) -> Events:
        round_.check_control(request.user_id, request.moderator)
        yield from decide(round_)

    return change(db, request, round_id, checked)


def start(db: Connection, request: Request, round_id: int | None = None) -> Change:
    return control(db, request, lambda r: r.start(request.now, seats.load(db, r)), round_id)


def pause(db: Connection, request: Request) -> Change:
    return control(db, request, lambda r: r.pause(request.now))


def resume(db: Connection, request: Request) -> Change:
    return control(db, request, lambda r: r.resume(request.now))


def set_pace(db: Connection, request: Request, pace: int) -> Change:
    server_settings.check_pace(pace)

    def decide(round_: Round) -> Events:
        quicker = pace < round_.pace
        yield from round_.set_pace(request.now, pace)
        if quicker:
            check_room(db, round_, new=False)

    return control(db, request, decide)


def call(db: Connection, request: Request, phrase: str | None = None) -> Change:
    """Call the next ball now, or the phrase given."""

    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, _uncalled(round_))
        return round_.call(request.now, request.user_id, seats.load(db, round_), ball)

    return control(db, request, decide)


def undo(db: Connection, request: Request, phrase: str | None = None) -> Change:
    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, round_.undoable)
        return round_.undo(request.now, request.user_id, seats.load(db, round_), ball)

    return control(db, request, decide)


def end(db: Connection, request: Request, round_id: int | None = None) -> Change:
    def decide(round_: Round) -> Events:
        return round_.end(request.now, request.user_id, seats.load(db, round_))

    return control(db, request, decide, round_id)


def _uncalled(round_: Round) -> list[int]:
    return sorted(set(range(1, round_.options.balls + 1)) - set(round_.called))


def _ball(round_: Round, typed: str | None, likely: list[int]) -> int | None:
    if typed is None:
        return None
    round_.check_host_calls()
    return find_phrase(typed, round_.options.phrases, likely)


def phrases(db: Connection, request: Request, *, called: bool) -> list[str]:
    """What the host could take back or call. Nobody else gets to see."""
    try:
        round_ = finding.here(db, request.channel_id)
        round_.check_control(request.user_id, request.moderator)
        round_.check_host_calls()
    except RuleError:
        return []
    balls = round_.undoable[::-1] if called else _uncalled(round_)
    return [round_.options.label(ball) for ball in balls]
