"""Draw a team's board of tasks."""

from collections.abc import Collection, Sequence

from PIL import Image

from bot.render import paint
from bot.rules.challenge.board import Board
from bot.rules.challenge.scoring import Mark


def legible(board: Board) -> bool:
    return board.columns <= 5


def draw_task_board(board: Board, marks: Sequence[Mark], full_lines: Collection[int]) -> bytes:
    return paint.png(Image.new("RGB", (10, 10)))
