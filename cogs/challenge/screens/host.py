"""What a challenge's host sees: how to open one, the preview and the workbook."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.language import _, ngettext, say, spoken
from bot.reading import boards
from bot.reading.tables import HEADING
from bot.render.workbook import Cell, Workbook
from bot.rules.challenge import Board, Challenge, Proof, ProofStatus, Standings
from bot.rules.message import Message, term
from bot.services.challenge.board_drafts import BoardDraft
from bot.services.challenge.views import Scoreboard
from bot.ui.columns import account, column_menu, dropped_note
from bot.ui.screen import Screen, Upload, button, custom_id
from bot.ui.text import lines, plain
from cogs.challenge.screens.board import pages, picture, team_name
from cogs.challenge.screens.posts import terms


def explanation() -> Screen:
    text = _(
        "A challenge is a board of tasks, which people play for weeks, alone or in teams.\n"
        "1. Open this file in a spreadsheet, and write a task in each row: 9, 16 or 25 make a "
        "square board. Points, goals and descriptions are optional.\n"
        "2. Type `/challenge open board:` and attach it."
    )
    template = Upload("board.csv", boards.template(spoken().code), _("A board to fill in"))
    return Screen(text, uploads=[template])


def with_columns(
    screen: Screen, challenge: Challenge, draft: BoardDraft | None, *, opened: bool = False
) -> Screen:
    """Add what the file's columns were taken for, and the menu that changes that."""
    if draft is None:
        return screen
    whole_id = custom_id("challenge-column", challenge.id, draft.id, int(opened))
    menus = []
    if draft.board == challenge.board:  # or the menu would undo an edit of one square
        menus = column_menu(whole_id, draft.sheet, draft.roles, boards.USES)
    dropped = [each for each in draft.sheet.dropped if each[1] != HEADING]
    text = lines(screen.text, account(draft.sheet, draft.roles), dropped_note(dropped))
    return replace(screen, text=text, controls=[*screen.controls, *menus])


def preview(challenge: Challenge, draft: BoardDraft | None = None) -> Screen:
    board = challenge.board
    rules = challenge.options.rules
    marks = Standings(board, (), ()).marks(0)
    first, *more = pages(challenge, marks, {})
    total = sum(square.points for square in board.squares)
    text = lines(
        _("Your challenge is posted. Only you can see its board until it starts."),
        f"-# {terms(challenge)} · " + ngettext("{n} point", "{n} points", total),
        rules and _("Rules: {rules}", rules=plain(rules)),
    )
    uploads = [picture(challenge, marks, set())]
    if more:
        whole = "\n".join(f"{board.name(n)} {each.task}" for n, each in enumerate(board.squares))
        uploads.append(Upload("tasks.txt", whole.encode(), _("Every task")))
    buttons = [
        button(_("Start"), "challenge-start", challenge.id, style=ButtonStyle.success),
        button(_("Cancel"), "challenge-cancel", challenge.id),
    ]
    return with_columns(Screen(text, buttons, uploads, first), challenge, draft, opened=True)


# A challenge's record, as a workbook.

_STANDINGS = (
    term("column", "place"),
    term("column", "team"),
    term("column", "points"),
    term("column", "squares"),
    term("column", "lines"),
)
_PROOFS = (
    term("column", "sent"),
    term("column", "team"),
    term("column", "name"),
    term("column", "id"),
    term("column", "square"),
    term("column", "task"),
    term("column", "count"),
    term("column", "verdict"),
    term("column", "reviewer"),
    term("column", "note"),
    term("column", "link"),
)
_VERDICTS: dict[ProofStatus, Message] = {
    ProofStatus.WAITING: term("verdict", "waiting"),
    ProofStatus.APPROVED: term("verdict", "approved"),
    ProofStatus.REJECTED: term("verdict", "rejected"),
}


def _proof_row(table: Scoreboard, board: Board, proof: Proof) -> list[Cell]:
    return [
        datetime.fromtimestamp(proof.sent_at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC"),
        team_name(table.names, proof.team),
        proof.name if proof.user_id else _("a former player"),
        str(proof.user_id or ""),
        board.name(proof.square),
        board.squares[proof.square].task,
        proof.count,
        say(_VERDICTS[proof.status]),
        proof.verdict.name if proof.verdict else "",
        proof.note,
        proof.link,
    ]


def begin_workbook(table: Scoreboard) -> Workbook:
    standings: list[list[Cell]] = [
        [s.place, team_name(table.names, s.team), s.points, len(s.done), len(s.lines)]
        for s in table.standings.ranked
    ]
    book = Workbook()
    book.add_sheet(_("Standings"), [[*map(say, _STANDINGS)], *standings])
    book.add_sheet(_("Proofs"), [[*map(say, _PROOFS)]])
    return book


def add_proofs(book: Workbook, table: Scoreboard, board: Board, proofs: Sequence[Proof]) -> None:
    book.add_rows(_proof_row(table, board, proof) for proof in proofs)


def finish_workbook(book: Workbook) -> Upload:
    return Upload("challenge.xlsx", book.finish(), _("The standings and the proofs"))
