"""A challenge's teams. With none, each player is a team of one."""

from collections.abc import Callable, Collection, Sequence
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
    old: Sequence[Team],
    typed: Sequence[Team],
    in_use: Collection[int],
    new_name_of: Callable[[Team, list[Team]], Team],
) -> tuple[Team, ...]:
    """Return the typed teams, numbered so that each keeps its players and proofs.

    One new name in place of one old name renames that team. Otherwise `new_name_of` is asked which
    of the new names each missing team has taken.
    """
    if in_use and bool(old) != bool(typed):
        raise RuleError("People have joined, so it is too late to change between teams and solo.")
    numbers = {_key(team): team.number for team in old}
    missing = [team for team in old if _key(team) not in map(_key, typed)]
    new = [team for team in typed if _key(team) not in numbers]
    plain_rename = len(missing) == len(new) == 1
    needed = [team for team in missing if team.number in in_use]
    if len(needed) > len(new):
        raise RuleError(
            "{team} has players or proofs, so it has to stay in `teams`.",
            team=quote(needed[-1].name),
        )
    for team in needed:
        renamed = new[0] if plain_rename else new_name_of(team, new)
        new.remove(renamed)
        numbers[_key(renamed)] = team.number
    for number, team in enumerate(new, max(numbers.values(), default=0) + 1):
        numbers[_key(team)] = number
    return tuple(replace(team, number=numbers[_key(team)]) for team in typed)
