"""Set out a night's rounds, or change those that are still to come."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.reading.plans import parse_rounds
from bot.rules.bingo import events as ev
from bot.rules.bingo.moves import admission, seating
from bot.rules.bingo.options import Options
from bot.rules.bingo.plan import PlannedRound, Ties
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services import drafts, outbox, saved
from bot.services.bingo import finding, opening, winner_roles
from bot.services.bingo.changes import commit
from bot.services.bingo.choosing import TypedOptions
from bot.services.request import Request
from data import roles, rounds, seats
from data.database import Connection
from data.roles import Role


@dataclass(frozen=True)
class TypedPlan:
    """The options of `/hall plan`. None is one that was left out."""

    kind: ClassVar[str] = "plan"
    rounds: str | None = None
    role_id: int | None = None
    winner_role_id: int | None = None
    ties: Ties | None = None
    last_begun: int | None = None  # as it was when a form was opened


def refused_plan(db: Connection, request: Request, draft_id: int) -> TypedPlan:
    """Return the plan that a form began with, which is blank if `draft_id` is 0."""
    typed = drafts.get(db, request, TypedPlan, draft_id) if draft_id else TypedPlan()
    if typed is None:
        raise RuleError("That draft is out of date. Type `/hall plan` again, with any roles.")
    return typed


def night_here(db: Connection, request: Request) -> Round | None:
    """Return the latest round of the night that this person can plan here, if one is going on."""
    if round_id := rounds.live_in_channel(db, request.channel_id):
        round_ = finding.live(db, round_id)
        finding.check(db, request, Action.CONTROL, round_)
        return round_
    played = finding.just_played(db, request)
    last = finding.latest_of_night(db, played) if played else None
    if last is None or rounds.ends_night(db, last.id):
        return None
    return last if finding.may(db, request, Action.CONTROL, last) else None


def open_to_change(round_: Round) -> list[PlannedRound]:
    """Return the rounds that a new plan would replace."""
    coming = list(round_.options.plan.coming)
    return coming if round_.began else [round_.options.planned, *coming]


def last_begun(db: Connection, round_: Round) -> int:
    """Return the ID of the night's latest round to have started, or 0."""
    return max(rounds.of_night(db, round_.guild_id, round_.night_id, began=True), default=0)


def _planned(db: Connection, round_: Round, typed: TypedPlan) -> Options:
    options = round_.options
    given = {name: value for name, value in vars(typed).items() if value is not None}
    if "last_begun" in given and given.pop("last_begun") < last_begun(db, round_):
        raise RuleError(
            "A round has started since you opened the plan. Take its line out, or its prize would "
            "be offered twice."
        )
    if "rounds" in given:
        drawn = saved.patterns(db, round_.guild_id)
        listed = parse_rounds(given.pop("rounds"), options.layout, drawn)
        if not round_.began:
            options = options.playing(listed.pop(0))
        given["coming"] = tuple(listed)
    return replace(options, plan=replace(options.plan, **given))


def waiting(db: Connection, round_: Round) -> list[int]:
    """Return those whom a new role could unseat. A game under way keeps its players."""
    players = [] if round_.started else seats.without_cards(db, round_.id)
    return [player.user_id for player in players if player.seated]


def plan(
    db: Connection,
    request: Request,
    guild_name: str,
    typed: TypedPlan,
    holders: Collection[int] = (),
) -> tuple[Round, bool]:
    """Plan the night here. Where there is none, open its lobby, and return True with it.

    A lobby that is given a role keeps only its `holders`.
    """
    found = night_here(db, request)
    opened = found is None
    found = found or opening.open_lobby(db, request, guild_name, TypedOptions())
    round_ = finding.stored(db, found.id, lock=True)
    options = _planned(db, round_, typed)
    if typed.rounds:
        roles.give(db, round_.id, request.user_id, request.name, Role.AUTHOR)
    if round_.started:
        round_.options = options
        rounds.save_options(db, round_)
        outbox.redraw(db, round_, [ev.Opened, ev.StageWon, ev.Closed], request.now)
    else:
        seats.load(db, round_, None if typed.role_id else round_.host_id)
        unseated = admission.unseat_others(round_, request.now, holders) if typed.role_id else ()
        edited = seating.edit(round_, request.now, options, round_.pace, round_.starts_at)
        commit(db, round_, [*unseated, *edited], request.now, request.id)
    if typed.winner_role_id:  # the night may have winners already
        winner_roles.settle(db, round_, request.now)
    return round_, opened
