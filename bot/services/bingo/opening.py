"""Opening a lobby and changing it: a new night, or the next round of one."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.catalog import BINGO
from bot.rules.bingo import fair, plan
from bot.rules.bingo.events import Events, Letter, NightEnded, Told
from bot.rules.bingo.moves import seating
from bot.rules.bingo.options import Options
from bot.rules.bingo.plan import PlannedRound
from bot.rules.bingo.players import NOBODY, Regular
from bot.rules.bingo.round import Round
from bot.rules.bingo.seats import DealtAhead
from bot.rules.errors import RuleError
from bot.rules.message import Message, Value, captioned, joined, mark, message, plural
from bot.rules.rights import Action
from bot.rules.text import quote
from bot.services import languages, questions, room, server_settings
from bot.services.bingo import finding, hosting, moderation, results
from bot.services.bingo.capacity import check_room
from bot.services.bingo.change import Change
from bot.services.bingo.changes import commit
from bot.services.bingo.choosing import Chosen, TypedOptions, choose
from bot.services.request import AlreadyHandledError, Request
from data import bars, roles, rounds, seats
from data.database import Connection
from data.roles import Role
from data.room import Rows

_ROUNDS_NAMED = 5


class ChannelBusyError(RuleError):
    def __init__(self) -> None:
        super().__init__(
            mark(
                "This channel already has a game. Join it with `/card`, or open yours in a thread "
                "or another channel."
            )
        )


def open_lobby(db: Connection, request: Request, guild_name: str, typed: TypedOptions) -> Round:
    settings = server_settings.admit(db, request, BINGO)
    settings.check_host(request)
    chosen = choose(db, request, typed, Chosen(Options(), settings.pace))
    round_ = add_round(db, request, request.id, guild_name, chosen)
    languages.remember(db, request)
    moderation.note_authors(db, request, round_.id, typed)
    return commit(
        db, round_, seating.open_lobby(round_, request.now), request.now, request.id
    ).round


def editable(db: Connection, request: Request, round_id: int | None) -> Round:
    round_ = hosting.controlled(db, request, round_id)
    round_.check_editable()
    return round_


def planned_start(db: Connection, request: Request) -> float | None:
    """Return when this channel's lobby is set to start."""
    round_ = rounds.get(db, rounds.live_in_channel(db, request.channel_id) or 0)
    return round_.starts_at if round_ else None


def _ask_about_prizes(request: Request, before: Options, after: Options) -> None:
    # Without a plan there is one prize, which is for the whole round.
    if len(before.programme) == 1 and not any(before.earlier_prizes):
        return
    changes = [
        message(
            "{prize} would move from {old} to {new}.",
            prize=quote(prize),
            old=old.inert_title,
            new=new.inert_title,
        )
        if new
        else message(
            "{prize}, the prize for {old}, would be dropped.",
            prize=quote(prize),
            old=old.inert_title,
        )
        for prize, old, new in plan.moved_prizes(before.planned, after.planned)
    ]
    if changes:
        questions.confirm(request, joined(changes, "\n"), message("Change the round"))


def deal_for_edit(
    db: Connection, request: Request, typed: TypedOptions, round_id: int | None = None
) -> DealtAhead | None:
    """Deal the cards that an edit would need. This only reads."""
    round_ = editable(db, request, round_id)
    chosen = choose(db, request, typed, Chosen(round_.options, round_.pace, round_.starts_at))
    if chosen.options.deal == round_.options.deal:
        return None
    user_ids = [player.user_id for player in seats.without_cards(db, round_.id)]
    return DealtAhead.to(user_ids, round_.seed, chosen.options)


def edit(
    db: Connection,
    request: Request,
    typed: TypedOptions,
    round_id: int | None = None,
    ahead: DealtAhead | None = None,
) -> Change:
    def decide(round_: Round) -> Events:
        chosen = choose(db, request, typed, Chosen(round_.options, round_.pace, round_.starts_at))
        round_.check_editable()
        _ask_about_prizes(request, round_.options, chosen.options)
        busier = chosen.pace < round_.pace or chosen.options.bot_calls > round_.options.bot_calls
        for user_id, name in moderation.authors(db, round_).items():
            roles.give(db, round_.id, user_id, name, Role.AUTHOR)
        everyone = seating.edit_concerns_everyone(round_.options, chosen.options)
        seats.load(db, round_, None if everyone else round_.host_id)
        yield from seating.edit(round_, request.now, *chosen, ahead)
        moderation.note_authors(db, request, round_.id, typed)
        if busier:
            check_room(db, request, round_, new=False)

    return hosting.control(db, request, decide, round_id, alone=True)


def last_round(
    db: Connection, request: Request, round_id: int, action: Action = Action.CARRY_ON
) -> Round:
    """Return the night's latest round, if it is over and this person may do that with it."""
    last = rounds.get(db, round_id)
    if last is None or rounds.of_night(db, last.guild_id, last.night_id)[-1] != last.id:
        raise RuleError("That game is over, and the night has moved on. Try `/hall open`.")
    finding.check(db, request, action, last)
    if not last.over:
        raise RuleError("That game is under way again. `/hall end` ends it.")
    return last


def regulars(db: Connection, request: Request, round_id: int) -> list[Regular]:
    """Return everyone who held a card or, if the lobby never started, was invited."""
    last = last_round(db, request, round_id)
    touched, found = seats.touched(db, round_id), {}
    if not last.began:
        found = {
            u: Regular(u, name) for u, name in roles.holders(db, round_id, Role.INVITED).items()
        }
    for player in seats.without_cards(db, round_id):
        awake = player.user_id in touched or player.auto or last.options.plays_itself
        quiet = 0 if awake or player.paid else player.quiet + last.began
        if player.seated:
            found[player.user_id] = Regular(player.user_id, player.name, player.auto, quiet)
    out = {*finding.kicked(db, last, found), *bars.among(db, last.guild_id, found)}
    return [each for each in found.values() if each.user_id not in out]


def next_options(db: Connection, request: Request, round_id: int) -> Options:
    """Return the next round's options. With no host, nobody is there to give its prizes."""
    last = last_round(db, request, round_id)
    options = last.options.for_next_round() if last.began else last.options
    return options if finding.may(db, request, Action.CONTROL, last) else options.without_prizes()


def deal_for_next_round(db: Connection, request: Request, round_id: int) -> DealtAhead:
    """Choose the next round's seed, and deal its cards. This only reads."""
    options = last_round(db, request, round_id).options
    user_ids = [] if options.buyin else [each.user_id for each in regulars(db, request, round_id)]
    return DealtAhead.to(user_ids, secrets.token_bytes(fair.SEED_BYTES), options)


def _next_host(db: Connection, request: Request, last: Round) -> tuple[int, str]:
    """Return who hosts the next round. A player who carries a night on never does."""
    if request.user_id in roles.holders(db, last.id, Role.COHOST):
        steps_in = last.host_id == NOBODY
    else:
        steps_in = finding.may(db, request, Action.CONTROL, last)
        if steps_in:
            server_settings.load(db, last.guild_id).check_host(request)
    return (request.user_id, request.name) if steps_in else (last.host_id, last.host_name)


def next_round(
    db: Connection,
    request: Request,
    round_id: int,
    gone: Collection[int] = (),
    *,
    tts: bool,
    ahead: DealtAhead | None = None,
    holders: Collection[int] = (),
) -> Round:
    """Open a lobby with the same options and people, and new cards.

    Those who are `gone` have left the server. `tts` is whether the asker may have calls read aloud.
    A night with a role keeps only its `holders`.
    """
    last = last_round(db, request, round_id)
    if rounds.ends_night(db, round_id):
        raise RuleError("That night has ended. Start another with `/hall open`.")
    settings = server_settings.admit(db, request, BINGO)
    host = _next_host(db, request, last)
    settings.check_buyin(last.options.buyin)
    staying = [each for each in regulars(db, request, round_id) if each.user_id not in gone]
    without_role = [r for r in staying if last.options.plan.role_id and r.user_id not in holders]
    staying = [each for each in staying if each not in without_role]
    options = next_options(db, request, round_id)
    options = replace(options, tts=options.tts and tts)
    round_ = add_round(
        db,
        request,
        last.night_id,
        last.guild_name,
        Chosen(options, last.pace),
        ahead.seed if ahead else None,
        host,
    )
    for user_id, name in moderation.authors(db, last).items():
        roles.give(db, round_.id, user_id, name, Role.AUTHOR)
    if last.host_id not in (NOBODY, round_.host_id):  # a moderator has stepped in
        roles.give(db, round_.id, last.host_id, last.host_name, Role.COHOST)
    made = commit(
        db,
        round_,
        [
            *seating.open_lobby(round_, request.now, staying, ahead=ahead),
            *(Told(each.user_id, Letter.LACKS_ROLE) for each in without_role),
        ],
        request.now,
        request.id,
    )
    _carry_roles(db, round_id, made, staying)
    languages.remember(db, request)
    return round_


def _unplayed(last: Round) -> Sequence[PlannedRound]:
    """Return what is left of the night's plan, counting a lobby that closed without starting."""
    options = last.options
    if last.began or len(options.programme) == 1:
        return options.plan.coming
    return options.planned, *options.plan.coming


def _would_be_lost(unplayed: Sequence[PlannedRound]) -> Message:
    rows: list[Value] = [
        plural(
            "The plan has {n} round left, which ending the night would throw away:",
            "The plan has {n} rounds left, which ending the night would throw away:",
            len(unplayed),
        )
    ]
    for each in unplayed[:_ROUNDS_NAMED]:
        stages = joined(stage.inert_title for stage in each.stages)
        prizes = " | ".join(filter(None, each.prizes))
        rows.append(captioned(stages, quote(prizes)) if prizes else stages)
    return joined([*rows, "…"] if len(unplayed) > _ROUNDS_NAMED else rows, "\n")


def end_night(db: Connection, request: Request, round_id: int) -> results.Recap | None:
    """End the night, and post its recap. If it had ended already, return the recap."""
    rounds.lock(db, round_id)
    last = last_round(db, request, round_id, Action.CONTROL)
    if rounds.ends_night(db, round_id):
        return results.recap(db, last)
    if unplayed := _unplayed(last):
        questions.confirm(request, _would_be_lost(unplayed), message("End the night"))
    rounds.end_night(db, round_id)
    commit(db, last, [NightEnded()], request.now, request.id)
    return None


def _carry_roles(db: Connection, last_id: int, made: Change, staying: Sequence[Regular]) -> None:
    names = {each.user_id: each.name for each in staying}
    for told in made.every(Told):
        if told.letter is Letter.INVITED:
            roles.give(db, made.round.id, told.user_id, names[told.user_id], Role.INVITED)
    for user_id, name in finding.cohosts(db, last_id):
        roles.give(db, made.round.id, user_id, name, Role.COHOST)


def add_round(
    db: Connection,
    request: Request,
    night_id: int,
    guild_name: str,
    chosen: Chosen,
    seed: bytes | None = None,
    host: tuple[int, str] | None = None,
) -> Round:
    """Add a round that is ready to be opened. Its `host` is an ID and a name, or else the asker."""
    host_id, host_name = host or (request.user_id, request.name)
    round_ = Round(
        id=request.id,
        night_id=night_id,
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        guild_name=guild_name,
        host_id=host_id,
        host_name=host_name,
        seed=seed or secrets.token_bytes(fair.SEED_BYTES),
        **chosen._asdict(),
    )
    if rounds.get(db, round_.id):
        raise AlreadyHandledError
    check_room(db, request, round_, new=True)
    room.check_rows(db, request.guild_id, Rows.GAMES)
    if not rounds.add(db, round_):
        raise ChannelBusyError
    return round_
