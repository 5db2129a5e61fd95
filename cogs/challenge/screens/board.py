"""A team's board, joining a team, and the words that a challenge's screens share."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.render.challenge import draw_task_board, legible
from bot.rules.challenge import MAX_NOTE_LENGTH, Challenge, ChallengePhase, Mark, State
from bot.rules.text import has_spoiler, shorten
from bot.services.challenge.teams import PickATeamError
from bot.services.challenge.views import TeamBoard
from bot.ui.limits import MAX_EMBED_LIST_LENGTH
from bot.ui.paging import Page, text_pages
from bot.ui.screen import Control, Screen, Upload, button, custom_id, menu
from bot.ui.text import from_now, heading, lines, ordinal, plain
from data.challenges import Entrant

_NOTE_LENGTH = 400
_SIGNS = {
    State.OPEN: "⬜",
    State.WAITING: "⏳",
    State.PARTLY: "🔸",
    State.DONE: "✅",
    State.TAKEN: "🔒",
}


# Words and buttons that several of a challenge's screens use.


def title(challenge: Challenge) -> str:
    return challenge.options.title or _("Challenge")


def team_name(names: Mapping[int, str], team: int) -> str:
    return names.get(team) or _("a former player")


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def square_with_task(challenge: Challenge, square: int, room: int = 200) -> str:
    board = challenge.board
    return f"**{board.name(square)}** {plain(shorten(board.squares[square].task, room))}"


def note_text(note: str, length: int = MAX_NOTE_LENGTH) -> str:
    """Show a note as it was typed, but cover all of it if it has a spoiler."""
    if has_spoiler(note):
        return f"||{plain(shorten(note.replace('||', ''), length))}||"
    return plain(shorten(note, length))


def moment(at: float) -> str:
    return f"<t:{int(at)}:f> ({from_now(int(at))})"


def rules(challenge: Challenge) -> str:
    """Return the host's rules, which are hidden until the start."""
    text = challenge.options.rules if challenge.began else ""
    return text and _("Rules: {rules}", rules=plain(text))


def controls(challenge: Challenge, *, join: bool = False) -> list[Control]:
    """Make the buttons for what can be done now."""
    if challenge.phase is ChallengePhase.CANCELLED:
        return []
    playing = []
    if join:
        playing.append(button(_("Join"), "challenge-join", challenge.id, style=ButtonStyle.success))
    playing.append(button(_("Submit"), "challenge-submit", challenge.id, style=ButtonStyle.primary))
    viewing = [
        button(_("Board"), "challenge-board", challenge.id),
        button(_("Standings"), "challenge-standings", challenge.id),
    ]
    if challenge.phase in (ChallengePhase.JUDGING, ChallengePhase.OVER):
        return viewing
    return [*playing, *viewing]


# A team's board: its picture, and its tasks as a list.


def standing(challenge: Challenge, square: int, mark: Mark) -> str:
    """Say how a square stands, and what it is worth."""
    task = challenge.board.squares[square]
    if task.free:
        return _("free")
    states = {State.WAITING: _("waiting"), State.DONE: _("done"), State.TAKEN: _("taken")}
    counting = task.goal > 1 and mark.state is not State.DONE
    progress = f"{say(mark.so_far)}/{say(task.goal)}" if counting else ""
    return " · ".join(filter(None, (points(task.points), progress, states.get(mark.state))))


def pages(challenge: Challenge, marks: Sequence[Mark], notes: Mapping[int, str]) -> list[str]:
    """List every square, in as many pages as that takes."""
    entries = []
    for square, mark in enumerate(marks):
        description = challenge.board.squares[square].description
        note = notes.get(square, "")
        entry = lines(
            f"{_SIGNS[mark.state]} {square_with_task(challenge, square)} "
            f"({standing(challenge, square, mark)})",
            description and f"-# {plain(description)}",
            note and f"📝 {note_text(note, _NOTE_LENGTH)}",
        )
        entries.append(entry)
    return text_pages(entries, MAX_EMBED_LIST_LENGTH)


def picture(challenge: Challenge, marks: Sequence[Mark], full_lines: set[int]) -> Upload:
    board = challenge.board
    done = [board.name(n) for n, mark in enumerate(marks) if mark.state is State.DONE]
    alt = _("A board of tasks. Done: {squares}.", squares=" ".join(done) or _("none"))
    return Upload("board.png", draw_task_board(board, marks, full_lines), alt)


def _summary(view: TeamBoard) -> str:
    if view.score is None:
        return _("You have not joined.")
    score = view.score
    parts = [
        f"**{plain(team_name(view.table.names, score.team))}**",
        points(score.points),
        ngettext("{n} square", "{n} squares", len(score.done)),
        ngettext("{n} line", "{n} lines", len(score.lines)) if score.lines else "",
        ordinal(score.place) if score.points else "",
    ]
    return " · ".join(filter(None, parts))


def _rejections(view: TeamBoard) -> list[str]:
    return [
        _(
            "❌ {square} was rejected. {reason}",
            square=view.table.challenge.board.name(proof.square),
            reason=plain(shorten(proof.verdict.reason, 120)) if proof.verdict else "",
        )
        for proof in view.rejected
    ]


def board_screen(view: TeamBoard, page: int | None, now: float, *, public: bool) -> Screen:
    """Show a board. With no `page`, the list comes only if it adds to the picture."""
    challenge = view.table.challenge
    notes = {} if public else view.notes
    board = challenge.board
    listed = pages(challenge, view.marks, notes)
    if page is None and (notes or not legible(board) or any(s.description for s in board.squares)):
        page = 0
    text = lines(
        heading(plain(title(challenge)), "###"),
        _summary(view),
        *([] if public else [rules(challenge), *_rejections(view)]),
        "-# " + _("as of {when}", when=f"<t:{int(now)}:f>"),
    )
    upload = picture(challenge, view.marks, view.score.lines if view.score else set())
    place = None
    shown = ""
    if page is not None:
        place = Page.wrapped(page, len(listed))
        shown = listed[place.number]
    if public:
        return Screen(text, [button(_("Board"), "challenge-board", challenge.id)], [upload], shown)
    return Screen(text, _buttons(view, place), [upload], shown)


def _buttons(view: TeamBoard, page: Page | None) -> list[Control]:
    challenge = view.table.challenge
    found = []
    if challenge.phase is ChallengePhase.RUNNING:
        found.append(
            button(_("Submit"), "challenge-submit", challenge.id, style=ButtonStyle.primary)
        )
    if page is None:
        found.append(button(_("List"), "challenge-list", challenge.id, 0))
    elif page.total > 1:
        found.append(button(page.more_label(), "challenge-list", challenge.id, page.following))
    if view.score:
        found.append(button(_("Post to channel"), "challenge-share", challenge.id))
    return found


# Joining a challenge.


def which_team(choice: PickATeamError) -> Screen:
    sizes = choice.sizes
    options = [
        (team.number, team.name, ngettext("{n} player", "{n} players", sizes.get(team.number, 0)))
        for team in choice.teams
    ]
    challenge_id = choice.challenge.id
    return Screen(
        _("Pick your team, or let me put you in the smallest."),
        [
            menu(custom_id("challenge-team", challenge_id), _("Pick a team"), options),
            button(_("Any team"), "challenge-any-team", challenge_id),
        ],
    )


def joined_screen(challenge: Challenge, who: Entrant, already: bool) -> Screen:
    team = next((team for team in challenge.options.teams if team.number == who.team), None)
    parts = [_("You are already in this game.") if already else _("You're in!")]
    if team:
        parts.append(_("Your team is **{team}**.", team=plain(team.name)))
    if team and already:
        parts.append(_("Only the host can move you."))
    if not challenge.began:
        return Screen(" ".join([*parts, _("The board is shown at the start.")]))
    return Screen(" ".join(parts), controls(challenge))
