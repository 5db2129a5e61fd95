"""Who is in which team."""

from collections.abc import Sequence

from bot.catalog import CHALLENGE
from bot.rules.challenge import MAX_PLAYERS, Challenge, Team
from bot.rules.errors import RuleError
from bot.rules.message import either
from bot.rules.rights import Action
from bot.services import languages, outbox, server_settings
from bot.services.challenge import hosting, lookup, timeline
from bot.services.challenge.posts import MainPost
from bot.services.request import Request
from data import challenges, marks
from data.challenges import Entrant
from data.database import Connection

SMALLEST = 0


class PickATeamError(Exception):
    def __init__(self, challenge: Challenge, teams: Sequence[Team], sizes: dict[int, int]) -> None:
        self.challenge, self.teams, self.sizes = challenge, teams, sizes


def _open_to(challenge: Challenge, request: Request) -> list[Team]:
    teams = challenge.options.teams
    found = [team for team in teams if not team.role_id or team.role_id in request.role_ids]
    if not found:
        raise RuleError(
            "To join, you need the role {roles}, or the host can place you with `/challenge team`.",
            roles=either([f"<@&{team.role_id}>" for team in teams]),
        )
    return found


def _old_team(db: Connection, challenge: Challenge, user_id: int) -> int | None:
    """Return the team of someone who erased their data after the start. It is still theirs."""
    numbers = marks.numbers(db, challenge.id, marks.MarkKind.TEAM, user_id)
    return next((team.number for team in challenge.options.teams if team.number in numbers), None)


def check_has_team(db: Connection, request: Request, challenge: Challenge) -> None:
    """Ask for a team, unless this person has one or their first proof can settle it."""
    if challenge.options.teams and not challenges.entrant(db, challenge.id, request.user_id):
        if _old_team(db, challenge, request.user_id):
            return
        teams = _open_to(challenge, request)
        if len(teams) > 1:
            raise PickATeamError(challenge, teams, challenges.team_sizes(db, challenge.id))


def _seat(db: Connection, challenge: Challenge, who: Entrant, now: float) -> Entrant:
    before = challenges.entrant(db, challenge.id, who.user_id)
    if not before and sum(challenges.team_sizes(db, challenge.id).values()) >= MAX_PLAYERS:
        raise RuleError("This challenge is full, with {most} players.", most=MAX_PLAYERS)
    former = before.team if before else _old_team(db, challenge, who.user_id)
    if former and challenge.began:  # they may never judge it
        marks.remove(db, challenge.id, marks.MarkKind.TEAM, who.user_id)
        marks.add(
            db, challenge.guild_id, challenge.id, marks.MarkKind.FORMER_TEAM, who.user_id, former
        )
    challenges.save_entrant(db, challenge.id, who)
    outbox.redraw(db, challenge, [MainPost], now)
    timeline.store(db, challenge, now)
    return who


def enter(
    db: Connection, request: Request, challenge: Challenge, team: int | None = None
) -> Entrant:
    """Join a locked challenge. With no `team`, someone who has a choice is asked."""
    server_settings.load(db, request.guild_id).check_on(CHALLENGE)
    languages.remember(db, request)
    if not challenge.options.teams:
        challenge.entrants += 1
        team = challenge.entrants
    elif old_team := _old_team(db, challenge, request.user_id):
        team = old_team
    else:
        teams = _open_to(challenge, request)
        sizes = challenges.team_sizes(db, challenge.id)
        numbers = [each.number for each in teams]
        if team == SMALLEST or len(teams) == 1:
            team = min(numbers, key=lambda number: sizes.get(number, 0))
        elif team is None or team not in numbers:
            raise PickATeamError(challenge, teams, sizes)
    return _seat(db, challenge, Entrant(request.user_id, request.name, team), request.now)


def join(
    db: Connection, request: Request, challenge_id: int, team: int | None
) -> tuple[Challenge, Entrant, bool]:
    """Join, or change team before the start. Also return whether it is too late to change."""
    challenge = lookup.allowed(db, request, Action.PLAY, challenge_id, lock=True)
    challenge.check_not_over()
    who = challenges.entrant(db, challenge_id, request.user_id)
    if who and (challenge.began or not challenge.options.teams or _placed(challenge, request)):
        return challenge, who, True
    if challenge.began:
        challenge.check_in_time(request.now)
    return challenge, enter(db, request, challenge, team), False


def _placed(challenge: Challenge, request: Request) -> bool:
    """Say whether someone is in a role's team with no team role, as the host can arrange."""
    roles = {team.role_id for team in challenge.options.teams}
    return 0 not in roles and roles.isdisjoint(request.role_ids)


def place(db: Connection, request: Request, challenge_id: int, who: Entrant) -> None:
    challenge = hosting.controlled(db, request, challenge_id)
    if who.team not in [team.number for team in challenge.options.teams]:
        raise RuleError("Everyone plays alone in this challenge, so it has no teams.")
    if challenge.began and who.user_id == request.user_id != challenge.host_id:
        raise RuleError("Play has begun, so the host or another moderator must place you.")
    server_settings.check_not_barred(db, challenge.guild_id, who.user_id)
    _seat(db, challenge, who, request.now)
