"""This command checks a challenge's board with no Discord."""

import json
from typing import BinaryIO

import click

from bot.reading import boards
from bot.reading.word_lists.formats import MAX_WORKBOOK
from bot.rules.challenge.scoring import Standings
from bot.rules.text import count


@click.command("board")
@click.argument("file", type=click.File("rb"))
@click.option("--size", default="", help="Rows by columns, such as 4x6.")
@click.option("--png", type=click.File("wb", lazy=True), help="Also draw the board in this file.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def check_board(file: BinaryIO, size: str, png: BinaryIO | None, as_json: bool) -> None:
    """Check a challenge's board, and list its squares."""
    board = boards.read_file(file.read(MAX_WORKBOOK + 1), file.name, size)
    if png:
        from bot.render.task_board import draw_task_board

        png.write(draw_task_board(board, Standings(board, (), ()).marks(0), ()))
    if as_json:
        squares = [
            {"square": board.name(n), "task": each.task, "points": each.points, "goal": each.goal}
            for n, each in enumerate(board.squares)
        ]
        click.echo(json.dumps({"rows": board.rows, "columns": board.columns, "squares": squares}))
        return
    click.echo(f"{board.rows} rows of {board.columns} squares")
    for n, each in enumerate(board.squares):
        goal = f", goal {each.goal}" if each.goal > 1 else ""
        click.echo(f"{board.name(n):4}{each.task} ({count(each.points, 'point')}{goal})")


COMMANDS = (check_board,)
