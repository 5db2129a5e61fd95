"""Read a board of tasks."""

from collections.abc import Sequence
from math import isqrt

from bot.rules.challenge.board import Board, Square


def square(task: str, points: int = 1, goal: int = 1, description: str = "") -> Square:
    return Square(task, 0, free=True) if task == "FREE" else Square(task, points, goal, description)


def reshaped(board: Board, size: str) -> Board:
    rows, columns = map(int, size.split("x")) if size else [isqrt(len(board.squares))] * 2
    return Board(rows, columns, board.squares)


def from_tasks(tasks: Sequence[str], size: str = "") -> Board:
    return reshaped(Board(0, 0, tuple(map(square, tasks))), size)


def read_file(raw: bytes, name: str, size: str = "") -> Board:
    return from_tasks(raw.decode().splitlines(), size)


def template(language: str) -> bytes:
    return b"task\n"
