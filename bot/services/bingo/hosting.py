"""The host's controls."""

from bot.reading.durations import GAME_LENGTH, parse_lasts
from bot.reading.names import find_phrase
from bot.rules.bingo.events import Adjusted, Events
from bot.rules.bingo.moves import calling, claiming, seating, timing
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Who
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.rules.text import emoji_named
from bot.services import rights, server_settings
from bot.services.bingo import finding, reporting
from bot.services.bingo.capacity import check_room
from bot.services.bingo.change import Change
from bot.services.bingo.changes import Decide, change, commit
from bot.services.request import Request
from data import marks, roles, rounds, seats
from data.database import Connection
from data.roles import Role


def control(
    db: Connection,
    request: Request,
    decide: Decide,
    round_id: int | None = None,
    *,
    alone: bool = False,
) -> Change:
    """Make a move that needs the host's controls. See `change` for `alone`."""

    def checked(round_: Round) -> Events:
        finding.check(db, request, Action.CONTROL, round_)
        yield from decide(round_)

    return change(db, request, round_id, checked, alone=alone)


def start(db: Connection, request: Request, round_id: int | None = None) -> Change:
    def decide(round_: Round) -> Events:
        finding.check(db, request, Action.CARRY_ON, round_)
        if finding.may(db, request, Action.CONTROL, round_):
            return timing.start(round_, request.now)
        return timing.start_soon(round_, request.now)

    return change(db, request, round_id, decide)


def pause(db: Connection, request: Request, round_id: int | None = None) -> Change:
    def decide(round_: Round) -> Events:
        return round_.pause(request.now, seats.find(db, round_, _acting(db, request, round_)))

    return control(db, request, decide, round_id, alone=True)


def resume(db: Connection, request: Request, round_id: int | None = None) -> Change:
    return control(db, request, lambda r: r.resume(request.now), round_id, alone=True)


def set_pace(db: Connection, request: Request, pace: int, round_id: int | None = None) -> Change:
    server_settings.check_pace(pace)

    def decide(round_: Round) -> Events:
        quicker = pace < round_.pace
        yield from round_.set_pace(request.now, pace)
        if quicker:
            check_room(db, request, round_, new=False)

    return control(db, request, decide, round_id, alone=True)


def call(
    db: Connection, request: Request, phrase: str | None = None, round_id: int | None = None
) -> Change:
    """Call the next ball now, or the phrase given."""

    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, round_.calls.uncalled(round_.options))
        return calling.call(round_, request.now, request.user_id, ball)

    return control(db, request, decide, round_id)


def undo(
    db: Connection, request: Request, phrase: str | None = None, round_id: int | None = None
) -> Change:
    def decide(round_: Round) -> Events:
        ball = _ball(round_, phrase, round_.undoable)
        return calling.undo(round_, request.now, request.user_id, ball)

    return control(db, request, decide, round_id)


def call_ball(db: Connection, request: Request, round_id: int, ball: int) -> Change:
    def decide(round_: Round) -> Events:
        return calling.call(round_, request.now, request.user_id, ball)

    return control(db, request, decide, round_id)


def reject(db: Connection, request: Request, round_id: int, who: Who, stage: int) -> Change:
    round_ = finding.stored(db, round_id, lock=True)
    finding.check(db, request, Action.CONTROL, round_)
    latest = rounds.of_night(db, round_.guild_id, round_.night_id)[-1] == round_id
    free = latest and rounds.live_in_channel(db, round_.channel_id) is None
    may_reopen = free and not rounds.ends_night(db, round_id)
    decided = claiming.reject(
        seats.load(db, round_), request.now, stage, who, may_reopen=may_reopen
    )
    return commit(db, round_, decided, request.now, request.id)


def controlled(db: Connection, request: Request, round_id: int | None = None) -> Round:
    """Return a running game, for someone who has its controls."""
    round_ = finding.live(db, round_id or finding.in_channel(db, request.channel_id))
    finding.check(db, request, Action.CONTROL, round_)
    return round_


def to_call(db: Connection, request: Request, round_id: int | None = None) -> Round:
    """Return the round, if this person may call its phrases."""
    round_ = controlled(db, request, round_id)
    round_.check_host_calls()
    return round_


def _acting(db: Connection, request: Request, round_: Round) -> set[int]:
    """Return whose act this is. A co-host acts for the host, or the host could use a friend."""
    asker = rights.person(db, request, round_.guild_id, round_.channel_id)
    return {request.user_id} if asker.moderator else {request.user_id, round_.host_id}


def end(db: Connection, request: Request, round_id: int | None = None) -> Change:
    def decide(round_: Round) -> Events:
        yield from timing.end(round_, request.now, _acting(db, request, round_))
        if request.user_id != round_.host_id:
            roles.give(db, round_.id, request.user_id, request.name, Role.ENDED_IT)

    return control(db, request, decide, round_id)


def extend(
    db: Connection, request: Request, round_id: int | None, typed: str, *, in_all: bool = False
) -> Change:
    """Add this length to a game under way, or make it so long `in_all`."""

    def decide(round_: Round) -> Events:
        length = parse_lasts(typed, language=request.language)
        more = length - round_.options.lasts if in_all else length
        return timing.extend(round_, request.now, more, longest=GAME_LENGTH.longest)

    return control(db, request, decide, round_id, alone=True)


def _latest(db: Connection, request: Request, round_id: int | None = None) -> Round:
    """Lock the latest round of a night, which may be over, for someone who has its controls."""
    round_id = round_id or rounds.live_in_channel(db, request.channel_id)
    found = finding.stored(db, round_id) if round_id else finding.to_look_at(db, request)
    round_ = finding.stored(db, finding.latest_of_night(db, found).id, lock=True)
    finding.check(db, request, Action.CONTROL, round_)
    return round_


def kick(db: Connection, request: Request, user_id: int) -> Change:
    round_ = seats.load(db, _latest(db, request))
    decided = list(seating.kick(round_, request.now, _acting(db, request, round_), user_id))
    for role in (Role.COHOST, Role.INVITED):
        roles.take(db, round_.id, user_id, role)
    marks.add(db, round_.guild_id, round_.night_id, marks.Kind.KICKED, user_id)
    return commit(db, round_, decided, request.now, request.id)


def cohost(db: Connection, request: Request, user_id: int, name: str) -> Change:
    """Share the controls for the night. It also lets back someone who was kicked."""
    round_ = _latest(db, request)
    if user_id == round_.host_id:
        raise RuleError("That is the host already. Pick someone to share the controls with.")
    server_settings.check_not_barred(db, round_.guild_id, user_id)
    marks.remove(db, round_.night_id, marks.Kind.KICKED, user_id)
    roles.give(db, round_.id, user_id, name, Role.COHOST)
    return commit(db, round_, [] if round_.over else [Adjusted()], request.now, request.id)


def let_back(db: Connection, request: Request, round_id: int, user_id: int) -> Change:
    """Undo a kick."""
    round_ = _latest(db, request, round_id)
    marks.remove(db, round_.night_id, marks.Kind.KICKED, user_id)
    return commit(db, round_, [] if round_.over else [Adjusted()], request.now, request.id)


def remove_cohost(db: Connection, request: Request, round_id: int, user_id: int) -> Change:
    round_ = _latest(db, request, round_id)
    roles.take(db, round_.id, user_id, Role.COHOST)
    return commit(db, round_, [] if round_.over else [Adjusted()], request.now, request.id)


def _ball(round_: Round, typed: str | None, likely: list[int]) -> int | None:
    if typed is None:
        return None
    round_.check_host_calls()
    return find_phrase(typed, round_.options.phrases, likely)


def phrases(db: Connection, request: Request, *, called: bool) -> list[str]:
    """Return the phrases that the host could take back or call, or a player could report."""
    try:
        round_ = (None if called else reporting.to_report(db, request)) or to_call(db, request)
    except RuleError:
        return []
    balls = round_.undoable[::-1] if called else round_.calls.uncalled(round_.options)
    return [emoji_named(round_.options.label(ball)) for ball in balls]
