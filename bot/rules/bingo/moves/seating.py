"""Opening and editing a lobby, and people coming and going."""

from collections.abc import Collection, Sequence

from bot.rules.bingo import events as ev
from bot.rules.bingo import paper, pot, seats
from bot.rules.bingo.moves import claiming
from bot.rules.bingo.options import Options
from bot.rules.bingo.players import Player, Regular
from bot.rules.bingo.round import AFTER_FIRST_JOIN, START_NOTICE, Phase, Round
from bot.rules.bingo.wins import Member
from bot.rules.errors import RuleError

QUIET_ROUNDS = 2  # in a row, after which a player is not dealt in again


def _set_times(round_: Round, now: float) -> None:
    lasts = round_.options.lasts
    round_.ends_at = (round_.starts_at or now) + lasts if lasts else None
    round_.enter(Phase.LOBBY, now)


def open_lobby(
    round_: Round,
    now: float,
    regulars: Sequence[Regular] = (),
    role_id: int = 0,
    ahead: seats.DealtAhead | None = None,
) -> ev.Events:
    """Seat the regulars or, with a buy-in, ask them to join again: only joining charges."""
    _set_times(round_, now)
    yield ev.Opened(role_id)
    for user_id, name, auto, quiet in regulars:
        if quiet >= QUIET_ROUNDS:
            yield ev.Told(user_id, ev.Letter.QUIET)
        elif round_.options.buyin:
            yield ev.Told(user_id, ev.Letter.INVITED)
        else:
            cards = seats.deal_in_lobby(round_.seed, user_id, round_.judge, ahead)
            yield round_.seats.seat(
                Player(user_id, name, cards, auto=auto, quiet=quiet, absent=True)
            )


def edit_concerns_everyone(before: Options, after: Options) -> bool:
    """Say whether an edit needs every player loaded. Any other needs only the host."""
    return (before.deal, before.buyin) != (after.deal, after.buyin)


def edit(
    round_: Round,
    now: float,
    options: Options,
    pace: int,
    starts_at: float | None,
    ahead: seats.DealtAhead | None = None,
) -> ev.Events:
    """Change a lobby. Players keep their seats, and a dearer game waits for them to pay."""
    round_.check_editable()
    if round_.seats.get(round_.host_id):
        pot.check_host_may_play(options)
    before, round_.options = round_.options, options
    round_.pace, round_.starts_at = pace, starts_at
    round_.edition += 1
    _set_times(round_, now)
    if before.deal != options.deal:
        yield from round_.seats.redeal(round_.seed, round_.judge, ahead)
    for player in round_.seats.everyone if before.buyin != options.buyin else ():
        if player.paid > options.buyin:
            yield from round_.pot.refund(player, player.paid - options.buyin)
        elif player.paid == before.buyin < options.buyin:
            yield ev.Told(player.user_id, ev.Letter.PRICE_UP)
    refitted = paper.batch(round_.seed, before) != paper.batch(round_.seed, options)
    yield ev.Edited(spoils_paper=refitted and round_.paper.count > 0)
    if refitted:
        round_.paper = paper.Paper()
    yield ev.Adjusted()


def join(
    round_: Round,
    now: float,
    user_id: int,
    name: str,
    *,
    shown: int = 0,
    balance: int = 0,
    auto: bool = False,
) -> ev.Events:
    """Seat someone, and take what they owe. `shown` is the buy-in on the button they pressed."""
    player, buyin = round_.seats.get(user_id), round_.options.buyin
    owed, seated = pot.owed_by(player, buyin), bool(player and player.seated)
    if seated and not owed:
        return
    if not (player or round_.open_to_newcomers):
        if buyin:
            raise RuleError("This game's pot closed when it started. Join the next one!")
        raise RuleError("Someone has already won, so this game is closed. Join the next one!")
    if player and owed and _has_won(round_, player):
        raise RuleError("Your card was completed while your stake was out. Join the next game!")
    if not seated:
        round_.seats.check_room()
    if owed and user_id == round_.host_id:
        pot.check_host_may_play(round_.options)
    pot.check_can_pay(owed, buyin, shown=shown, balance=balance)
    player = player or Player(
        user_id, name, seats.deal(round_.seed, user_id, round_.judge), auto=auto
    )
    if not seated:
        yield round_.seats.seat(player)
    yield from round_.pot.charge(player, owed)
    if round_.starts_at == AFTER_FIRST_JOIN:
        round_.starts_at = now + START_NOTICE
    round_.keep_lobby_open(now)


def _has_won(round_: Round, player: Player) -> bool:
    return not all(round_.pattern.missing(round_.judge.covered(held)) for held in player.cards)


def leave(round_: Round, now: float, user_id: int) -> ev.Events:
    """Unseat someone. A lobby returns their buy-in; a game under way keeps it, and their cards."""
    player = round_.seats.get(user_id)
    if not player or not player.seated:
        raise RuleError("You are not in this game. `/card` joins it.")
    yield round_.seats.unseat(player, keeps_cards=round_.started)
    if not round_.started:
        round_.keep_lobby_open(now)
        yield from round_.pot.refund(player, player.paid)
    yield from round_.finish_if_all_have(now)


def kick(round_: Round, now: float, by: Collection[int], user_id: int) -> ev.Events:
    """Unseat someone and return their buy-in, unless that could change who gets paid."""
    if user_id in (*by, round_.host_id):
        raise RuleError("You cannot kick yourself or the host. `/hall end` ends the game.")
    player = None if round_.over else round_.seats.get(user_id)  # a finished game stays as it was
    everyone, chips = round_.seats.everyone, round_.pot.chips
    if player and round_.started and not round_.playing_for_places:
        away = round_.judge.distances(everyone if chips else [player])
        if round_.claims_open or away[0] or (chips and away[1]):
            raise RuleError("A card has won or is about to, so kicks must wait for the result.")
        round_.pot.check_may_kick([each for each in everyone if each.user_id in by])
    yield ev.Told(user_id, ev.Letter.KICKED)
    if player and not player.kicked:
        back = round_.pot.remains_of(player, everyone) if round_.started else player.paid
        yield round_.seats.unseat(player, keeps_cards=round_.started, kicked=True)
        yield from round_.pot.refund(player, back)
        yield from round_.finish_if_all_have(now)


def forget(round_: Round, now: float, user_id: int) -> ev.Events:
    """Remove someone who is erasing their data. Their stake fares as it does when they leave."""
    if player := round_.seats.get(user_id):
        if not round_.started:
            yield from round_.pot.refund(player, player.paid)
        round_.seats.forget(player, rival=round_.started and round_.is_rival(player))
        if claim := round_.wins.find(round_.stage, Member(user_id)):
            yield from claiming.void(round_, now, [claim])
        yield from round_.finish_if_all_have(now)
    if not round_.over:
        yield ev.Adjusted()


def depart(round_: Round, now: float, user_id: int) -> ev.Events:
    """Remove someone who is barred, or is no longer on the server."""
    player = round_.seats.get(user_id)
    if player and player.seated and not round_.over:
        yield from leave(round_, now, user_id)
    if claim := round_.wins.find(round_.stage, Member(user_id)):
        yield ev.ClaimWithdrawn()
        yield from claiming.void(round_, now, [claim])
    if not round_.over:
        yield ev.Adjusted()
