"""This module cleans and checks one square."""

import re

from bot.reading.word_lists.phrases import names_free_space
from bot.rules.challenge.board import MAX_DESCRIPTION_LENGTH, MAX_NUMBER, MAX_TASK_LENGTH, Square
from bot.rules.errors import RuleError
from bot.rules.text import quote, without_controls

_NUMBER = re.compile(
    r"[x×+]? ?(\d{1,12}|[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,3})(?:[.,]00?)?"
    r" ?(?:[x×]|pts?\.?|pkt\.?|points?|punkte?|p[uo]ntos?)?",
    re.IGNORECASE,
)


def square(task: str, points: int = 1, goal: int = 1, description: str = "") -> Square:
    """Return a square with tidy text, or refuse it with the cause."""
    task, description = without_controls(task), without_controls(description)
    if not task:
        raise RuleError("A square has no task. Write one, or FREE.")
    for text, most in ((task, MAX_TASK_LENGTH), (description, MAX_DESCRIPTION_LENGTH)):
        if len(text) > most:
            raise RuleError(
                "{text} is too long. A task can have {task} characters, and its description "
                "{description}.",
                text=quote(text),
                task=MAX_TASK_LENGTH,
                description=MAX_DESCRIPTION_LENGTH,
            )
    if is_free(task):
        return Square(task, 0, 1, description, free=True)
    for value, least in ((points, 0), (goal, 1)):
        if not least <= value <= MAX_NUMBER:
            raise _bad_number(str(value), task)
    return Square(task, points, goal, description)


def is_free(task: str) -> bool:
    return names_free_space(task.upper())


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def from_cells(task: str, points: str, goal: str, description: str) -> Square:
    if is_free(task):
        return square(task, description=description)
    return square(task, _number(points, task), _number(goal, task), description)


def _number(cell: str, task: str) -> int:
    if not cell:
        return 1
    if found := _NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", found[1]))
    raise _bad_number(cell, task)


def _bad_number(text: str, task: str) -> RuleError:
    return RuleError(
        "I cannot use {text} for {task}. Points are a whole number from 0, and a goal from 1, up "
        "to {most}.",
        text=quote(text),
        task=quote(task),
        most=MAX_NUMBER,
    )
