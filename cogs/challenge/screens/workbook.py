"""A challenge's record, as a workbook."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.language import _, say
from bot.render.workbook import Cell, Workbook
from bot.rules.challenge.board import Board
from bot.rules.challenge.proofs import Proof, Status
from bot.rules.message import Message, term
from bot.services.challenge.views import Table
from bot.ui.screen import Upload
from cogs.challenge.screens.wording import team_name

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
_VERDICTS: dict[Status, Message] = {
    Status.WAITING: term("verdict", "waiting"),
    Status.APPROVED: term("verdict", "approved"),
    Status.REJECTED: term("verdict", "rejected"),
}


def _proof_row(table: Table, board: Board, proof: Proof) -> list[Cell]:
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


def begin_workbook(table: Table) -> Workbook:
    standings: list[list[Cell]] = [
        [s.place, team_name(table.names, s.team), s.points, len(s.done), len(s.lines)]
        for s in table.standings.ranked
    ]
    book = Workbook()
    book.add_sheet(_("Standings"), [[*map(say, _STANDINGS)], *standings])
    book.add_sheet(_("Proofs"), [[*map(say, _PROOFS)]])
    return book


def add_proofs(book: Workbook, table: Table, board: Board, proofs: Sequence[Proof]) -> None:
    book.add_rows(_proof_row(table, board, proof) for proof in proofs)


def finish_workbook(book: Workbook) -> Upload:
    return Upload("challenge.xlsx", book.finish(), _("The standings and the proofs"))
