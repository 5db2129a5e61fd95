"""What a moderator needs: whose words a game shows, and a way to take its posts down."""

from bot.rules.bingo import events as ev
from bot.rules.bingo.options import Options
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services import outbox, saved
from bot.services.bingo import finding, posting
from bot.services.bingo.choosing import TypedOptions
from bot.services.request import Request
from data import outbox as posts
from data import roles, rounds
from data.database import Connection
from data.roles import Role


def _has_own_words(options: Options | TypedOptions) -> bool:
    planned = options.programme if isinstance(options, Options) else ()
    prizes = options.prize or any(any(each.prizes) for each in planned)
    return bool(options.title or options.phrases or prizes)


def note_authors(db: Connection, request: Request, round_id: int, typed: TypedOptions) -> None:
    """Record who gave these options' title, prize or phrases, and who saved their list."""
    if _has_own_words(typed):
        roles.give(db, round_id, request.user_id, request.name, Role.AUTHOR)
    if typed.list_name:
        user_id, name = saved.author(db, request.guild_id, typed.list_name)
        roles.give(db, round_id, user_id, name, Role.AUTHOR)


def authors(db: Connection, round_: Round) -> dict[int, str]:
    """Return who wrote a round's words, by ID. Where nobody typed them, its host answers."""
    if not _has_own_words(round_.options):
        return {}
    return roles.holders(db, round_.id, Role.AUTHOR) or {round_.host_id: round_.host_name}


def board(db: Connection, request: Request) -> tuple[Round, dict[int, str], dict[int, str]]:
    """Return the game to show here, its authors, and those of a lobby that has opened since."""
    round_ = finding.to_look_at(db, request)
    lobby = rounds.get(db, rounds.live_in_channel(db, request.channel_id) or 0)
    waiting = authors(db, lobby) if lobby and lobby.id != round_.id else {}
    return round_, authors(db, round_), waiting


def take_down(db: Connection, request: Request, round_id: int) -> None:
    """Delete a finished game's posts, and end its night.

    The post that says why the game ended stays: it has none of the host's words.
    """
    round_ = finding.stored(db, round_id, lock=True)
    finding.check(db, request, Action.TAKE_DOWN, round_)
    if not round_.over:
        raise RuleError("The game will end once claims have closed.")
    rounds.end_night(db, round_id)  # or Next round would post the same words again
    kinds = set(posting.NEWS.names) - {ev.Closed.kind}
    outbox.withdraw(db, posts.find(db, round_id, kinds), request.now)
