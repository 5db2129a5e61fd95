"""What a challenge's host sees: the preview, each change, and the workbook."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.language import _, ngettext, say, spoken
from bot.reading import boards
from bot.render.workbook import Cell, Workbook
from bot.rules.challenge import Board, Challenge, Proof, ProofStatus, Square, Standings
from bot.rules.message import Message, Value, captioned, joined, message, plural, term
from bot.rules.text import shorten
from bot.services.challenge.views import Scoreboard
from bot.ui.screen import Screen, Upload, button
from bot.ui.text import lines, plain
from cogs.challenge.screens.board import moment, pages, picture, team_name
from cogs.challenge.screens.posts import terms

# What a host sees while setting up, and what the channel hears of a change.

_SQUARES_NAMED = 3


def explanation() -> Screen:
    text = _(
        "A challenge is a board of tasks, which people play for weeks, alone or in teams.\n"
        "1. Open this file in a spreadsheet, and write a task in each row: 9, 16 or 25 make a "
        "square board. Points, goals and descriptions are optional.\n"
        "2. Type `/challenge open board:` and attach it."
    )
    template = Upload("board.csv", boards.template(spoken().code), _("A board to fill in"))
    return Screen(text, uploads=[template])


def preview(challenge: Challenge) -> Screen:
    board, rules = challenge.board, challenge.options.rules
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
    return Screen(text, buttons, uploads, first)


def _square(name: str, square: Square) -> Message:
    facts: list[Value] = [plain(shorten(square.task, 80))]
    facts.append(plural("{n} point", "{n} points", square.points))
    if square.goal > 1:
        facts.append(message("goal {goal}", goal=square.goal))
    return captioned(f"**{name}**", joined(facts, " · "))


def _board_changes(before: Challenge, after: Challenge) -> list[Message]:
    old, new = before.board, after.board
    if old == new:
        return []
    changed = [n for n, square in enumerate(new.squares) if old.squares[n : n + 1] != (square,)]
    if not after.began or old.columns != new.columns or not 0 < len(changed) <= _SQUARES_NAMED:
        return [message("The board has changed.")]
    return [_square(new.name(n), new.squares[n]) for n in changed]


def what_changed(before: Challenge, after: Challenge) -> Message | None:
    """Say what an edit changed, without giving away what is still hidden."""
    old, new = before.options, after.options
    parts = _board_changes(before, after)
    if old.title != new.title:
        parts.append(message("New title: {title}", title=plain(new.title)))
    if before.host_id != after.host_id:
        parts.append(message("Host: {host}", host=plain(after.host_name)))
    if old.teams != new.teams:
        names = shorten(", ".join(team.name for team in new.teams), 300)
        parts.append(message("Teams: {teams}", teams=plain(names)))
    if old.review_id != new.review_id:
        parts.append(message("Proofs now go to {channel}.", channel=f"<#{new.review_id}>"))
    if before.starts_at != after.starts_at and after.starts_at:
        parts.append(message("Start: {when}", when=moment(after.starts_at)))
    if old.lasts != new.lasts and after.starts_at:
        parts.append(message("Deadline: {when}", when=moment(after.deadline)))
    elif old.lasts != new.lasts:
        parts.append(message("Its length has changed."))
    if old.line_bonus != new.line_bonus:
        parts.append(message("Points for a line: {bonus}", bonus=new.line_bonus))
    if old.lockout != new.lockout:
        parts.append(
            message("The first to do a square now takes it.")
            if new.lockout
            else message("Everyone can now do every square.")
        )
    if old.rules != new.rules:
        parts.append(message("The rules have changed."))
    return joined([message("✏️ The challenge was changed."), *parts], "\n") if parts else None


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
