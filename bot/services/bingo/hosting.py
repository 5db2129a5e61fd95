"""The host's controls."""

from bot.reading.names import find_phrase
from bot.rules.bingo.events import Adjusted
from bot.rules.bingo.round import Events, Round
from bot.rules.errors import RuleError
from bot.rules.text import emoji_named
from bot.services import server_settings
from bot.services.bingo import finding
from bot.services.bingo.capacity import check_room
from bot.services.bingo.changes import Change, Decide, change, commit
from bot.services.request import Request
from data import nights, rounds, seats
from data.database import Connection
from data.nights import Role


def control(
    db: Connection, request: Request, decide: Decide, round_id: int | None = None
) -> Change:
    def checked(round_: Round) -> Events:
        finding.check_control(db, request, round_)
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
            check_room(db, request, round_, new=False)

    return control(db, request, decide)


def call(db: Connection, request: Request, phrase: str | None = None) -> Change:
    """Call the next ball now, or the phrase given."""

    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, round_.uncalled)
        return round_.call(request.now, request.user_id, seats.load(db, round_), ball)

    return control(db, request, decide)


def undo(
    db: Connection, request: Request, phrase: str | None = None, round_id: int | None = None
) -> Change:
    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, round_.undoable)
        return round_.undo(request.now, request.user_id, seats.load(db, round_), ball)

    return control(db, request, decide, round_id)


def call_ball(db: Connection, request: Request, round_id: int, ball: int) -> Change:
    def decide(round_: Round) -> Events:
        return round_.call(request.now, request.user_id, seats.load(db, round_), ball)

    return control(db, request, decide, round_id)


def reject(db: Connection, request: Request, round_id: int, user_id: int, stage: int) -> Change:
    round_ = finding.kept(db, round_id, lock=True)
    finding.check_control(db, request, round_)
    latest = rounds.of_night(db, round_.guild_id, round_.night_id)[-1] == round_id
    free = latest and rounds.live_in_channel(db, round_.channel_id) is None
    decided = round_.reject(request.now, user_id, stage, may_reopen=free)
    return commit(db, round_, decided, request.now, request.id)


def to_call(db: Connection, request: Request, round_id: int | None = None) -> Round:
    """The round, for someone who may call its phrases."""
    round_ = finding.live(db, round_id or finding.in_channel(db, request.channel_id))
    finding.check_control(db, request, round_)
    round_.check_host_calls()
    return round_


def end(db: Connection, request: Request, round_id: int | None = None) -> Change:
    def decide(round_: Round) -> Events:
        yield from round_.end(request.now, request.user_id, seats.load(db, round_))
        if request.user_id != round_.host_id:
            nights.give_role(db, round_.id, request.user_id, request.name, Role.ENDED_IT)

    return control(db, request, decide, round_id)


def kick(db: Connection, request: Request, user_id: int, name: str) -> Change:
    def decide(round_: Round) -> Events:
        yield from round_.kick(request.now, request.user_id, user_id, seats.load(db, round_))
        for role in (Role.COHOST, Role.INVITED):
            nights.take_role(db, round_.id, user_id, role)
        nights.give_role(db, round_.id, user_id, name, Role.KICKED)

    return control(db, request, decide)


def cohost(db: Connection, request: Request, user_id: int, name: str) -> Change:
    """Share the controls for the night. It also lets back someone who was kicked."""
    round_id = rounds.live_in_channel(db, request.channel_id) or finding.to_look_at(db, request).id
    round_ = finding.kept(db, round_id, lock=True)
    finding.check_control(db, request, round_)
    if user_id == round_.host_id:
        raise RuleError("That is the host already. Pick someone to share the controls with.")
    nights.take_role(db, round_id, user_id, Role.KICKED)
    nights.give_role(db, round_id, user_id, name, Role.COHOST)
    return commit(db, round_, [] if round_.over else [Adjusted()], request.now, request.id)


def _ball(round_: Round, typed: str | None, likely: list[int]) -> int | None:
    if typed is None:
        return None
    round_.check_host_calls()
    return find_phrase(typed, round_.options.phrases, likely)


def phrases(db: Connection, request: Request, *, called: bool) -> list[str]:
    """What the host could take back or call. Nobody else gets to see."""
    try:
        round_ = to_call(db, request)
    except RuleError:
        return []
    balls = round_.undoable[::-1] if called else round_.uncalled
    return [emoji_named(round_.options.label(ball)) for ball in balls]
