import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.language.catalogues import languages
from bot.reading import boards
from bot.rules.errors import RuleError

TASKS = [f"Bake pie {letter}" for letter in "abcdefghijkl"]
NINE = TASKS[:9]
GRID = [TASKS[:4], TASKS[4:8], TASKS[8:]]


def read(text, size=""):
    return boards.read_file(text.encode(), "board.csv", size)


def lines(form, tasks=NINE):
    return "".join(form.format(task, n=n) + "\n" for n, task in enumerate(tasks, 1))


@pytest.mark.parametrize(
    ("text", "points", "goal"),
    [
        ("Fair\n\n" + lines("{n}. {0}"), 1, 1),
        ("Task\n" + lines("{}"), 1, 1),
        ("Fair;;\n\nAnzahl;Aufgabe;Punkte\n" + lines("2;{};1.000") + ";Summe;9000", 1000, 2),
        ("Square,Task,Points awarded\n" + lines("A{n},{0},5 pts"), 5, 1),
        ("|Tâche|Quantité|\n|-|-|\n" + lines("|{}|4|"), 1, 4),
        (json.dumps({"teams": ["A"], "tiles": [{"name": t, "count": 2} for t in NINE]}), 1, 2),
    ],
)
def test_lists_and_columns(text, points, goal):
    found = [(each.task, each.points, each.goal) for each in read(text).squares]
    assert found == [(task, points, goal) for task in NINE]


@pytest.mark.parametrize(
    "text",
    [json.dumps(GRID), ",A,B,C,D\n" + lines("{n},{0}", map(",".join, GRID))],
)
def test_a_drawn_grid_sets_the_shape(text):
    board = read(text)
    assert (board.rows, board.columns, [each.task for each in board.squares]) == (3, 4, TASKS)
    assert boards.reshaped(board, "4 × 3").rows == 4


@pytest.mark.parametrize("text", ["free", "Frei", "LIBRE", "livre", "Free space"])
def test_free_scores_nothing(text):
    found = boards.square(text, 5)
    assert (found.free, found.points) == (True, 0)


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        ("", "", "no task to do"),
        ("FREE\n" * 9, "", "no task to do"),
        (lines("{}", TASKS), "", "3x4"),
        (lines("{}", TASKS[:11]), "", "11"),
        (lines("{}", TASKS), "3x3", "I read 12"),
        (lines("{}", TASKS), "2x6", "3 to 10"),
        (lines("{}" + "!" * 200), "", "too long"),
        ("Task;Points\n" + lines("{};1,5"), "", "1,5"),
        ("Task;Goal\n" + lines("{};0"), "", "goal from 1"),
        ("Task;Notes\n" + lines(";{}"), "", "no task"),
        ("A;B;C;D;Notes\n" + lines("{};Later", map(";".join, GRID)), "", "headings"),
        (lines("{};7"), "", "headings"),
        (json.dumps({"May": NINE, "June": TASKS}), "", "May.*June"),
    ],
)
def test_a_refusal_names_its_cause(text, size, cause):
    with pytest.raises(RuleError, match=cause):
        read(text, size)


@pytest.mark.parametrize("language", list(languages()))
def test_the_template_is_a_board(language):
    squares = boards.read_file(boards.template(language), "board.csv").squares
    assert (len(squares), squares[1].points, squares[1].goal) == (9, 5, 3)
    assert squares[0].description
    assert squares[4].free


def test_a_free_space_given_apart_goes_in_the_centre():
    board = read(json.dumps({"free": "Rest", "tasks": TASKS[:8]}))
    assert [n for n, each in enumerate(board.squares) if each.free] == [4]


def test_the_command_lists_and_draws_a_board(tmp_path):
    file, png = tmp_path / "board.txt", tmp_path / "board.png"
    file.write_text(lines("{}", TASKS))
    options = ["--size", "3x4", "--json", "--png", str(png)]
    found = json.loads(CliRunner().invoke(main, ["board", str(file), *options]).output)
    assert found["squares"][4] == {"square": "A2", "task": TASKS[4], "points": 1, "goal": 1}
    assert png.read_bytes().startswith(b"\x89PNG")
