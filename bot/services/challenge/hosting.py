"""Open, start, edit and end a challenge. `request.moderator` is for the challenge's channel."""

from dataclasses import replace
from typing import Any

from bot.catalog import CHALLENGE
from bot.rules.challenge import teams
from bot.rules.challenge.board import Board
from bot.rules.challenge.challenge import Challenge, NotChallengeHostError, Options, Phase
from bot.rules.challenge.proofs import Status
from bot.rules.errors import RuleError
from bot.services import languages, outbox, server_settings
from bot.services.challenge import finding, judging, posts, running
from bot.services.challenge.posts import Begun, Bulletin, Poster, Reminder
from bot.services.request import AlreadyHandledError, Request
from data import challenges, proofs
from data import outbox as stored
from data.database import Connection

MOST_FOR_A_MEMBER = 3  # on one server, without Manage Messages or a host role
MOST_FOR_A_SERVER = 25


def check_may_open(db: Connection, request: Request) -> None:
    settings = server_settings.admit(db, request, CHALLENGE)
    settings.check_host(request)
    live = challenges.in_guild(db, request.guild_id, over=False)
    if any(each.id == request.id for each in live):
        raise AlreadyHandledError
    if any(each.channel_id == request.channel_id for each in live):
        raise _occupied()
    theirs = sum(each.host_id == request.user_id for each in live)
    too_many = theirs >= MOST_FOR_A_MEMBER and not settings.trusts(request)
    if too_many or len(live) >= MOST_FOR_A_SERVER:
        raise RuleError(
            "A member may run {yours} challenges at once, and a server {most}. Close one with "
            "`/challenge end` first.",
            yours=MOST_FOR_A_MEMBER,
            most=MOST_FOR_A_SERVER,
        )


def _occupied() -> RuleError:
    return RuleError(
        "This channel has a challenge already. Use another channel, or `/challenge end` first."
    )


def open_challenge(
    db: Connection, request: Request, options: Options, starts_at: float | None
) -> Challenge:
    check_may_open(db, request)
    place, host = (request.guild_id, request.channel_id), (request.user_id, request.name)
    challenge = Challenge(request.id, *place, *host, options, request.now, starts_at)
    if not challenges.add(db, challenge):
        raise _occupied()
    languages.remember(db, request)
    posts.post(db, challenge, Poster(), request.now)
    running.store(db, challenge, request.now)
    return challenge


def controlled(db: Connection, request: Request, challenge_id: int) -> Challenge:
    challenge = finding.get(db, challenge_id, lock=True)
    challenge.check_control(request.user_id, request.moderator)
    if not request.moderator:
        server_settings.check_not_barred(db, challenge.guild_id, request.user_id)
    challenge.check_not_over()
    return challenge


def take_over(db: Connection, request: Request, challenge_id: int, gone_id: int) -> None:
    """Make a player the host, in place of one who has left the server or erased their data."""
    challenge = finding.get(db, challenge_id, lock=True)
    if challenge.host_id != gone_id or not challenges.entrant(db, challenge_id, request.user_id):
        raise NotChallengeHostError
    server_settings.check_not_barred(db, challenge.guild_id, request.user_id)
    challenge.check_not_over()
    challenge.host_id, challenge.host_name = request.user_id, request.name
    outbox.redraw(db, challenge, [Poster], request.now)
    running.store(db, challenge, request.now)


def start(db: Connection, request: Request, challenge_id: int) -> None:
    challenge = controlled(db, request, challenge_id)
    if challenge.began:
        raise RuleError("The challenge has begun already.")
    running.begin(db, challenge, request.now)
    running.store(db, challenge, request.now)


def end(db: Connection, request: Request, challenge_id: int, *, unless_begun: bool) -> Challenge:
    challenge = controlled(db, request, challenge_id)
    if unless_begun and challenge.began:
        raise RuleError("The challenge has begun already. `/challenge end` ends it now.")
    running.finish(db, challenge, request.now)
    running.store(db, challenge, request.now)
    return challenge


def edit(
    db: Connection,
    request: Request,
    seen: Challenge,
    changes: dict[str, Any],
    starts_at: float | None,
) -> tuple[Challenge, Challenge]:
    """Change some of the options that were `seen`. Return the challenge before and after."""
    challenge, now = controlled(db, request, seen.id), request.now
    before = replace(challenge)
    if "board" in changes:
        _check_board(db, challenge, seen.board, changes["board"])
    if "teams" in changes:
        in_use = {*challenges.team_sizes(db, challenge.id), *proofs.teams(db, challenge.id)}
        changes = changes | {"teams": teams.changed(before.options.teams, changes["teams"], in_use)}
    if starts_at and challenge.began:
        raise RuleError("The challenge has begun already. `lasts` moves its deadline.")
    challenge.options = replace(challenge.options, **changes)
    challenge.starts_at = starts_at or challenge.starts_at
    if challenge.began and challenge.deadline != before.deadline:
        _move_deadline(db, challenge, now)
    _redraw_proofs(db, before, challenge, now)
    outbox.redraw(db, challenge, [Begun, Bulletin, Reminder], now)
    running.scores_changed(db, challenge, now)
    return before, challenge


def _check_board(db: Connection, challenge: Challenge, seen: Board, new: Board) -> None:
    old = challenge.board
    if old != seen:
        raise RuleError("Someone changed the board just now. Look at it, and try again.")
    if (new.rows, new.columns) != (old.rows, old.columns) and proofs.teams(db, challenge.id):
        raise RuleError(
            "Proofs stay on their squares, so the board has to stay `{size}`.",
            size=f"{old.rows}x{old.columns}",
        )


def _move_deadline(db: Connection, challenge: Challenge, now: float) -> None:
    if challenge.deadline <= now:
        raise RuleError(
            "`lasts` runs from the start, so that deadline has passed. Give a longer one, or use "
            "`/challenge end`."
        )
    challenge.phase, challenge.reminded = Phase.RUNNING, False
    outbox.withdraw(db, stored.find(db, challenge.id, [Reminder.kind]), now)


def _redraw_proofs(db: Connection, before: Challenge, after: Challenge, now: float) -> None:
    """Redraw the posts that show a changed square, and all that have yet to be judged."""
    pairs = enumerate(zip(before.board.squares, after.board.squares, strict=False))
    for proof_id in proofs.posted_on(db, after.id, [n for n, (old, new) in pairs if old != new]):
        outbox.redraw_one(db, posts.proof_key(proof_id), now)
    moved = before.options.review_id != after.options.review_id
    for proof in proofs.find(db, after.id, [Status.WAITING]):
        old_post = stored.get(db, posts.proof_key(proof.id))
        if moved and old_post:
            outbox.discard(db, old_post, now)
            judging.set_post(db, proof.id, None, None, now)
        posts.show_proof(db, after, proof, now)
    after.unreachable = []
