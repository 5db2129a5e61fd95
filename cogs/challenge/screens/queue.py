"""A reviewer's own way through the proofs, which needs no post."""

from dataclasses import replace

from bot.language import _, ngettext
from bot.reading.challenges import square_label
from bot.rules.challenge.proofs import Proof, Status
from bot.rules.text import has_spoiler
from bot.services.challenge.views import PAGE, ProofView, Queue
from bot.ui.screen import Control, Screen, button, menu
from bot.ui.text import lines
from cogs.challenge.screens.proofs import proof_screen

_SIGNS = {Status.WAITING: "⏳", Status.APPROVED: "✅", Status.REJECTED: "❌"}


def _with_link(view: ProofView) -> Screen:
    screen = proof_screen(view, reviewing=True)
    return replace(screen, text=lines(screen.text, view.proof.link))


def in_queue(view: ProofView) -> Screen:
    """Show one proof, with the way back to the queue."""
    screen = _with_link(view)
    onward = button(_("Queue"), "challenge-queue", view.challenge.id, 0, 0)
    return replace(screen, controls=[*screen.controls, onward])


def _sender(proof: Proof) -> str:
    note = "" if has_spoiler(proof.note) else proof.note  # a menu cannot cover it
    return f"{_SIGNS[proof.status]} {proof.name or _('a former player')} {note}"


def queue_screen(queue: Queue, first: ProofView | None) -> Screen:
    """Show the first proof of a page, above a menu of them all."""
    challenge = queue.challenge
    head = ngettext("{n} proof is waiting.", "{n} proofs are waiting.", queue.waiting)
    if queue.judged:
        head = ngettext("{n} proof is settled.", "{n} proofs are settled.", queue.total)
    moves: list[Control] = []
    if queue.total > PAGE:
        pages, skip = -(-queue.total // PAGE), queue.skip + PAGE
        label = _("More ({page}/{pages})", page=skip // PAGE, pages=pages)
        moves.append(button(label, "challenge-queue", challenge.id, int(queue.judged), skip))
    if challenge.options.review_id:
        label = _("Queue") if queue.judged else _("Verdicts")
        moves.append(button(label, "challenge-queue", challenge.id, int(not queue.judged), 0))
    if first is None:
        return Screen(head, moves)
    screen = _with_link(first)
    options = [(p.id, square_label(challenge.board, p.square), _sender(p)) for p in queue.page]
    others = [menu("challenge-pick", _("Open another proof"), options)] if options[1:] else []
    return replace(
        screen, text=lines(f"-# {head}", screen.text), controls=[*screen.controls, *moves, *others]
    )
