"""Read what people type for a challenge: its teams, a square and a count."""

import re
from collections.abc import Mapping

from bot.reading.cells import number
from bot.reading.names import matches
from bot.rules.challenge import MAX_NAME_LENGTH, MAX_NUMBER, MAX_TEAMS, Board, Team
from bot.rules.errors import RuleError
from bot.rules.message import either
from bot.rules.text import quote, shorten, without_case, without_controls

_ROLE = re.compile(r"<@&(\d{1,20})>")
_BETWEEN_TEAMS = re.compile(r"[,;，、\n]|(?<=>)\s*(?=<@&)")

_CHOICE_LENGTH = 100
_NAMED = 4


def parse_teams(text: str, role_names: Mapping[int, str]) -> tuple[Team, ...]:
    names = [name for part in _BETWEEN_TEAMS.split(text) if (name := without_controls(part))]
    if not 2 <= len(names) <= MAX_TEAMS:
        raise RuleError(
            "`teams` takes 2 to {most} names or roles, with commas between: `Gulls, Terns`.",
            most=MAX_TEAMS,
        )
    teams = [_team(number, name, role_names) for number, name in enumerate(names, 1)]
    if len({bool(team.role_id) for team in teams}) > 1:
        raise RuleError("Make every team a role, or every team a name: `Gulls, Terns`.")
    seen = set()
    for team in teams:
        if (key := team.role_id or without_case(team.name)) in seen:
            raise RuleError("{team} is in `teams` twice.", team=quote(team.name))
        seen.add(key)
    return tuple(teams)


def _team(number: int, name: str, role_names: Mapping[int, str]) -> Team:
    if role := _ROLE.fullmatch(name):
        if int(role[1]) not in role_names:
            raise RuleError("One of those roles is not on this server. Type @ and pick each one.")
        role_name = without_controls(role_names[int(role[1])])
        return Team(number, shorten(role_name, MAX_NAME_LENGTH) or str(number), int(role[1]))
    if len(name) > MAX_NAME_LENGTH:
        raise RuleError(
            "{team} is too long. A team's name has up to {most} characters.",
            team=quote(name),
            most=MAX_NAME_LENGTH,
        )
    return Team(number, name)


def find_team(typed: str, teams: tuple[Team, ...]) -> Team:
    role = _ROLE.fullmatch(typed.strip())
    found = [team for team in teams if role and team.role_id == int(role[1])] or [
        teams[n] for n in matches(typed, [team.name for team in teams])
    ]
    if len(found) != 1:
        names = either([quote(team.name) for team in found or teams])
        raise RuleError("Which team is {typed}? Try {names}.", typed=quote(typed), names=names)
    return found[0]


def square_label(board: Board, square: int) -> str:
    """Write a square as menus and suggestions show it, which can be typed back."""
    return shorten(f"{board.name(square)} {board.squares[square].task}", _CHOICE_LENGTH)


def matching_squares(typed: str, board: Board) -> list[int]:
    """Return the squares that fit best: by name, by label, or by any part of the task."""
    every, wanted = range(len(board.squares)), without_case(typed)
    named = [
        n for n in every if wanted in map(without_case, (board.name(n), square_label(board, n)))
    ]
    return (
        named
        or matches(typed, [square.task for square in board.squares])
        or matches(typed, [f"{board.name(n)} {board.squares[n].task}" for n in every])
    )


def find_square(typed: str, board: Board) -> int:
    found = matching_squares(typed, board)
    if not found:
        raise RuleError(
            "No square fits {typed}. Type a name from `A1` to `{last}`, or part of a task.",
            typed=quote(typed),
            last=board.name(len(board.squares) - 1),
        )
    if len(found) > 1:
        names = either([quote(square_label(board, square)) for square in found[:_NAMED]])
        raise RuleError(
            "{typed} fits several squares. Type its name, as in {names}.",
            typed=quote(typed),
            names=names,
        )
    return found[0]


def parse_count(text: str) -> int:
    """Read a proof's count, which is 1 if nothing is typed."""
    typed = without_controls(text) or "1"
    count = number(typed) or 0
    if not 1 <= count <= MAX_NUMBER:
        raise RuleError(
            "{typed} is not a count. Type a whole number from 1, such as `3`.", typed=quote(text)
        )
    return count
