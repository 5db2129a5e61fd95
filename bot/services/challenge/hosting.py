"""Open, start and end a challenge."""

from bot.catalog import CHALLENGE
from bot.rules.challenge.challenge import Challenge, Options
from bot.rules.errors import RuleError
from bot.rules.message import Message, joined, message, plural
from bot.rules.rights import Action
from bot.rules.text import quote
from bot.services import languages, questions, room, server_settings
from bot.services.challenge import finding, posts, running
from bot.services.challenge.posts import Poster
from bot.services.challenge.views import Table
from bot.services.request import AlreadyHandledError, Request
from data import challenges
from data.database import Connection
from data.room import Rows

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
    room.check_rows(db, request.guild_id, Rows.CHALLENGES)
    place, host = (request.guild_id, request.channel_id), (request.user_id, request.name)
    challenge = Challenge(request.id, *place, *host, options, request.now, starts_at)
    if not challenges.add(db, challenge):
        raise _occupied()
    languages.remember(db, request)
    posts.post(db, challenge, Poster(), request.now)
    running.store(db, challenge, request.now)
    return challenge


def controlled(db: Connection, request: Request, challenge_id: int) -> Challenge:
    challenge = finding.allowed(db, request, Action.CONTROL, challenge_id, lock=True)
    challenge.check_not_over()
    return challenge


def start(db: Connection, request: Request, challenge_id: int) -> None:
    challenge = controlled(db, request, challenge_id)
    if challenge.began:
        raise RuleError("The challenge has begun already.")
    running.begin(db, challenge, request.now)
    running.store(db, challenge, request.now)


def end(db: Connection, request: Request, table: Table) -> Challenge | None:
    """End the challenge that was counted. Return None if it has to be counted again first."""
    challenge = controlled(db, request, table.challenge.id)
    if not challenge.began:
        return _call_off(db, request, challenge)
    if challenge.edition != table.challenge.edition:
        return None
    questions.confirm(request, _what_ending_does(table), message("End it"))
    return _finish(db, challenge, request.now)


def cancel(db: Connection, request: Request, challenge_id: int) -> Challenge:
    """Call off a challenge from its preview."""
    challenge = controlled(db, request, challenge_id)
    if challenge.began:
        raise RuleError("The challenge has begun already. `/challenge end` ends it now.")
    if challenges.team_sizes(db, challenge_id):
        return _call_off(db, request, challenge)
    return _finish(db, challenge, request.now)


def _call_off(db: Connection, request: Request, challenge: Challenge) -> Challenge:
    text = plural(
        "Call off the challenge in {channel} for good? {n} player has joined.",
        "Call off the challenge in {channel} for good? {n} players have joined.",
        sum(challenges.team_sizes(db, challenge.id).values()),
        channel=f"<#{challenge.channel_id}>",
    )
    questions.confirm(request, text, message("End it"))
    return _finish(db, challenge, request.now)


def _finish(db: Connection, challenge: Challenge, now: float) -> Challenge:
    running.finish(db, challenge, now)
    running.store(db, challenge, now)
    return challenge


def _what_ending_does(table: Table) -> Message:
    challenge, channel = table.challenge, f"<#{table.challenge.channel_id}>"
    lines = [
        message("End the challenge in {channel} now, for good?", channel=channel),
        message("Deadline: {when}", when=f"<t:{int(challenge.deadline)}:R>"),
    ]
    if winner := table.standings.winner:
        name = table.names.get(winner.team)
        who = quote(name) if name else message("a former player")
        lines.append(message("The win would go to {name}.", name=who))
    if table.waiting:
        lines.append(
            plural(
                "{n} proof has not been judged, and can still change this.",
                "{n} proofs have not been judged, and can still change this.",
                table.waiting,
            )
        )
    return joined(lines, "\n")
