"""Words and buttons that several of a challenge's screens use."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.language import _, ngettext
from bot.rules.challenge.challenge import Challenge, Phase
from bot.rules.challenge.proofs import MAX_NOTE_LENGTH
from bot.rules.text import has_spoiler, shorten
from bot.ui.screen import Control, button
from bot.ui.text import from_now, plain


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
    if challenge.phase is Phase.CANCELLED:
        return []
    playing = [
        button(_("Join"), "challenge-join", challenge.id, style=ButtonStyle.success),
        button(_("Submit"), "challenge-submit", challenge.id, style=ButtonStyle.primary),
    ]
    looking = [
        button(_("Board"), "challenge-board", challenge.id),
        button(_("Standings"), "challenge-standings", challenge.id),
    ]
    if challenge.phase in (Phase.JUDGING, Phase.OVER):
        return looking
    return [*(playing if join else playing[1:]), *looking]
