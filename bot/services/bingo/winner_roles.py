"""Who is owed the winner role, and who has to give it back. A timer then asks Discord."""

from collections.abc import Sequence

from bot.rules.bingo.players import NOBODY
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member, Who, Win
from bot.rules.message import Message
from bot.services import notices
from bot.services.bingo import finding, prizes
from data import rounds, timers, winner_roles
from data.database import Connection
from data.timers import Timer, TimerKind
from data.winner_roles import ERASED, Grant

_RETRY_SECONDS = 60


def _earned_by(db: Connection, round_: Round) -> Sequence[Win]:
    if any(round_.options.prizes):
        return [win for wins in prizes.awarded(db, round_).values() for win in wins]
    return round_.wins.winners(round_.last_stage) if round_.stage > round_.last_stage else []


def _winners_tonight(db: Connection, round_: Round) -> set[Who]:
    night = rounds.of_night(db, round_.guild_id, round_.night_id, began=True)
    played = (round_ if each == round_.id else rounds.get(db, each) for each in night)
    return {win.who for each in played if each for win in _earned_by(db, each)}


def _wake(db: Connection, guild_id: int, at: float) -> None:
    timers.bring_forward(db, Timer(TimerKind.WINNER_ROLES, guild_id, guild_id, at))


def settle(db: Connection, round_: Round, now: float, *, correcting: bool = False) -> None:
    """Bring the roles into line with the night's wins.

    The winners of earlier nights keep theirs until this night has a winner. `correcting` a result
    gives nobody a role that has passed on to a later night.
    """
    guild_id, night_id = round_.guild_id, round_.night_id
    role_id = finding.latest_of_night(db, round_).options.plan.winner_role_id
    if not role_id and all(g.night_id != night_id for g in winner_roles.of_guild(db, guild_id)):
        return
    _wake(db, guild_id, now)  # first, since its row makes two channels' results take turns
    won, grants = _winners_tonight(db, round_), winner_roles.of_guild(db, guild_id)
    winners = {who.user_id for who in won if isinstance(who, Member)} - {NOBODY}
    passed_on = any(g.role_id == role_id and g.deserved and g.night_id > night_id for g in grants)
    owed = set(winners) if role_id and not (correcting and passed_on) else set()
    for grant in grants:
        replaced = grant.night_id == night_id and role_id not in (0, grant.role_id)
        if grant.user_id in winners and not replaced:
            if grant.role_id == role_id and grant.deserved and grant.night_id >= night_id:
                owed.discard(grant.user_id)
        elif grant.night_id == night_id or (
            won and grant.role_id == role_id and grant.night_id < night_id
        ):
            winner_roles.queue(db, grant._replace(deserved=False, cause_id=round_.id))
    for user_id in sorted(owed):
        winner_roles.queue(db, Grant(guild_id, role_id, user_id, night_id, round_.id))


def forget(db: Connection, user_id: int, now: float) -> None:
    """Take back a person's roles now, since no later night could. Each row goes with its role."""
    for guild_id in sorted(winner_roles.take_back_from(db, user_id)):
        _wake(db, guild_id, now)


def pending(db: Connection, guild_id: int) -> list[Grant]:
    return [grant for grant in winner_roles.of_guild(db, guild_id) if grant.pending]


def give_up(db: Connection, grants: Sequence[Grant], news: Message, now: float) -> None:
    """Tell the host of a failure that these share. The night's next result tries again."""
    for grant in grants:
        # A role that the host now gives by hand is never taken, and an erased ID is not kept.
        if grant.deserved or grant.night_id == ERASED:
            winner_roles.remove(db, grant)
        else:
            winner_roles.note_try(db, grant, pending=False)
    round_ = rounds.get(db, grants[0].cause_id)
    if round_ and round_.host_id != NOBODY:
        notices.tell_person(db, round_, round_.host_id, news, now, or_channel=True)
    elif round_:
        notices.tell_channel(db, round_, news, now)


def rest(db: Connection, guild_id: int, now: float) -> None:
    """Clear the timer, or set it for whatever is left to do."""
    timers.clear(db, TimerKind.WINNER_ROLES, guild_id)
    if left := pending(db, guild_id):
        _wake(db, guild_id, now + _RETRY_SECONDS if all(each.tries for each in left) else now)
