"""A challenge's teams. With none, each player is a team of one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.rules.errors import RuleError
from bot.rules.text import quote, without_case

MAX_TEAMS = 24
MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Team:
    number: int
    name: str
    role_id: int = 0  # whose holders are in it


def _key(team: Team) -> int | str:
    return team.role_id or without_case(team.name)


def changed(
    old: Sequence[Team], typed: Sequence[Team], in_use: Collection[int]
) -> tuple[Team, ...]:
    """Return the typed teams, numbered so that each keeps its players and proofs.

    A new name takes the place of one that is missing, which renames that team.
    """
    if in_use and bool(old) != bool(typed):
        raise RuleError("People have joined, so it is too late to change between teams and solo.")
    numbers = {_key(team): team.number for team in old}
    missing = [team for team in old if _key(team) not in map(_key, typed)]
    fresh = max(numbers.values(), default=0)
    teams = []
    for team in typed:
        number = numbers.get(_key(team))
        if number is None and missing:
            number = missing.pop(0).number
        elif number is None:
            number = fresh = fresh + 1
        teams.append(replace(team, number=number))
    if lost := [team for team in missing if team.number in in_use]:
        raise RuleError(
            "{team} has players or proofs, so it has to stay in `teams`.", team=quote(lost[0].name)
        )
    return tuple(teams)
