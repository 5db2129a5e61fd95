"""Nights that come round every week."""

from dataclasses import dataclass
from datetime import time

from bot.catalog import BINGO
from bot.reading.times import parse_time
from bot.rules.bingo.options import Options
from bot.rules.calendar import next_occurrence
from bot.rules.errors import RuleError
from bot.rules.message import Message
from bot.services import languages, server_settings
from bot.services.bingo import opening
from bot.services.bingo.changes import commit
from bot.services.bingo.choosing import Chosen
from bot.services.request import Request
from bot.services.scheduler import EPSILON
from data import rounds, schedules, timers
from data.database import Connection
from data.schedules import Schedule
from data.timers import Timer, TimerKind

EARLY = 10 * 60
MOST = 10
_TRY_AGAIN = 60  # while the channel has another game
_DISCORD_EPOCH = 1_420_070_400


def _plan(db: Connection, schedule: Schedule, after: float, now: float) -> None:
    """Set the next night. The timer is due at once, to make its Discord event."""
    zone, at = server_settings.load(db, schedule.guild_id).zone, time(*divmod(schedule.minute, 60))
    schedule.next_at = next_occurrence(after, zone, at, schedule.weekday)
    schedules.put(db, schedule)
    _wake(db, schedule, now)


def _wake(db: Connection, schedule: Schedule, at: float) -> None:
    timers.put(db, Timer(TimerKind.SCHEDULE, schedule.id, schedule.guild_id, at))


def add(
    db: Connection, request: Request, guild_name: str, weekday: int, typed_time: str, role_id: int
) -> Schedule:
    """With the options of the channel's latest game."""
    settings, at = server_settings.admit(db, request, BINGO), parse_time(typed_time)
    settings.check_host(request)
    others, minute = schedules.of_guild(db, request.guild_id), at.hour * 60 + at.minute
    if len(others) >= MOST:
        raise RuleError(
            "This server has {most} weekly nights. `/schedule delete` makes room.", most=MOST
        )
    if any(
        (s.channel_id, s.weekday, s.minute) == (request.channel_id, weekday, minute) for s in others
    ):
        raise RuleError("This channel has a night at that time. `/schedule delete` it first.")
    latest = rounds.get(db, rounds.latest_in_channel(db, request.guild_id, request.channel_id) or 0)
    options, pace = (latest.options, latest.pace) if latest else (Options(), settings.pace)
    who = request.id, request.guild_id, request.channel_id, request.user_id, request.name
    schedule = Schedule(*who, guild_name, weekday, minute, role_id, options, pace)
    _plan(db, schedule, request.now, request.now)
    languages.remember(db, request)
    return schedule


def delete(db: Connection, request: Request, schedule_id: int, admin: bool) -> Schedule:
    schedule = schedules.get(db, schedule_id)
    if schedule is None or schedule.guild_id != request.guild_id:
        raise RuleError("There is no such night. `/schedule list` shows them.")
    if schedule.user_id != request.user_id and not (request.moderator or admin):
        raise RuleError("That night is someone else's, and deleting it takes Manage Messages.")
    schedules.remove(db, schedule_id)
    timers.clear(db, TimerKind.SCHEDULE, schedule_id)
    return schedule


def rezone(db: Connection, guild_id: int, zone: str, now: float) -> server_settings.ServerSettings:
    """Change the server's time zone. Its nights keep their times by the clock."""
    settings = server_settings.change(db, guild_id, timezone=zone)
    for schedule in schedules.of_guild(db, guild_id):
        _plan(db, schedule, now, now)
    return settings


@dataclass(frozen=True)
class Chores:
    """What is left to do on Discord."""

    schedule: Schedule
    needs_event: bool = False
    skipped: Message | None = None  # why, for the host


def advance(db: Connection, schedule_id: int, now: float) -> Chores | None:
    schedule = schedules.get(db, schedule_id)
    if schedule is None:
        timers.clear(db, TimerKind.SCHEDULE, schedule_id)
        return None
    if now >= schedule.next_at:  # the bot was down, and a night is never run late
        _plan(db, schedule, now, now)
        return None
    if schedule.event_at != schedule.next_at:
        schedule.event_at = schedule.next_at
        schedules.put(db, schedule)
        return Chores(schedule, needs_event=True)
    if now + EPSILON < schedule.next_at - EARLY:
        _wake(db, schedule, schedule.next_at - EARLY)
        return None
    skipped = None
    try:
        _open(db, schedule, now)
    except RuleError as error:
        if isinstance(error, opening.ChannelBusyError) and now + _TRY_AGAIN < schedule.next_at:
            _wake(db, schedule, now + _TRY_AGAIN)
            return None
        skipped = error.message
    schedule.event_id = schedule.event_id * bool(skipped)  # a skipped night's event is withdrawn
    _plan(db, schedule, schedule.next_at, now)
    return Chores(schedule, skipped=skipped)


def _open(db: Connection, schedule: Schedule, now: float) -> None:
    """Any refusal comes before anything is stored."""
    # No interaction opens this round, so its ID is made as Discord would make one.
    round_id = int((now - _DISCORD_EPOCH) * 1000) << 22 | schedule.id % 4_194_301
    place = schedule.guild_id, schedule.channel_id
    request = Request(round_id, *place, schedule.user_id, schedule.host_name, now)
    settings = server_settings.load(db, schedule.guild_id)
    settings.check_on(BINGO)
    settings.check_buyin(schedule.options.buyin)
    chosen = Chosen(schedule.options, schedule.pace, schedule.next_at)
    round_ = opening.add_round(db, request, round_id, schedule.guild_name, chosen)
    commit(db, round_, round_.open(now, role_id=schedule.role_id), now)


def set_event(db: Connection, schedule_id: int, event_id: int) -> None:
    if schedule := schedules.get(db, schedule_id):
        schedule.event_id = event_id
        schedules.put(db, schedule)
