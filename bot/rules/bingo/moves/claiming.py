"""Daubing, claiming, settling a stage, and striking out a claim."""

from collections.abc import Sequence
from math import inf

from bot.rules.bingo import events as ev
from bot.rules.bingo import honour
from bot.rules.bingo.options import Claiming, Winners
from bot.rules.bingo.players import Held, Player
from bot.rules.bingo.round import Phase, Round
from bot.rules.bingo.wins import Member, Who, Win
from bot.rules.errors import RuleError

FREE_FALSE_CLAIMS = 2
FALSE_CLAIM_WAIT = 20  # seconds
_JUST_WON = 40  # seconds from a stage's last winning claim


def daub(
    round_: Round, now: float, held: Held, cell: int, *, ink: bool, seen: bool = False
) -> Held | None:
    """Return the card with a cell daubed or wiped, or None if that cell cannot be daubed now.

    A cell that its player has `seen` and reported takes its ink now, which shows once it is called.
    """
    if cell >= len(held.card.cells):  # a button of a card that has been dealt again
        return held
    if round_.options.on_honour:
        allowed = round_.started and not round_.paused
    else:
        allowed = seen or held.card.cells[cell] in round_.called
    if not allowed:
        return None
    daubs = held.daubs | 1 << cell if ink else held.daubs & ~(1 << cell)
    return held if daubs == held.daubs else Held(held.slot, held.card, daubs, marked_at=now)


def claim(round_: Round, now: float, player: Player) -> ev.Events:
    if not round_.started:
        raise RuleError("The game has not started yet, so there is nothing to claim.")
    if round_.options.on_honour:
        honour.check_open(paused=round_.paused and not round_.claims_open)
    if now < player.wait_until:
        yield ev.ClaimTooSoon(player.wait_until)
        return
    if round_.wins.find(round_.stage_in_play, Member(player.user_id)):
        return
    best = round_.judge.best(player)
    if best.missing and _just_missed(round_, now, player):
        yield ev.ClaimTooLate(round_.stage - 1)
        return
    if best.missing:
        player.false_claims += 1
        player.wait_until = now + FALSE_CLAIM_WAIT if player.false_claims > FREE_FALSE_CLAIMS else 0
        yield ev.PlayerChanged(player)
        yield ev.FalseClaim(player.false_claims, player.wait_until)
        return
    honour.check_changed(player.cards[best.slot])
    yield from _accept(round_, now, player, best.slot, next(iter(round_.open_claims), None))
    yield from round_.finish_if_all_have(now)


def _just_missed(round_: Round, now: float, player: Player) -> bool:
    """Say whether a player has the pattern of a stage that others have only just won."""
    stage = round_.stage - 1
    recent = any(now < win.at + _JUST_WON for win in round_.wins.winners(stage))
    if not recent or round_.wins.find(stage, Member(player.user_id)):
        return False
    pattern, judge = round_.options.stages[stage], round_.judge
    return not all(pattern.missing(judge.counted(held)) for held in player.cards)


def _accept(round_: Round, now: float, player: Player, slot: int, first: Win | None) -> ev.Events:
    """Record a true claim. It shares the win with the `first` in an open window."""
    on_honour, places = round_.options.on_honour, round_.playing_for_places
    marks = round_.judge.covered(player.cards[slot]) if on_honour else 0
    who, calls = Member(player.user_id, slot), len(round_.called)
    win = round_.wins.add(round_.stage_in_play, who, now, calls, shares_with=first, marks=marks)
    yield ev.Claimed(win)
    if on_honour or (places and not round_.options.bot_calls):
        yield ev.WinShown(win.number)
    if not first and not places:
        opened = round_.open_window(now)
        if not on_honour:  # on honour, the card's own post announces the window
            yield opened


def claim_for_everyone(round_: Round, now: float) -> ev.Events:
    """Claim for every completed card, in a game with `claim: auto`."""
    if round_.options.claim is not Claiming.AUTO:
        return
    judge, first = round_.judge, next(iter(round_.open_claims), None)
    for player in round_.seats.seated:
        who = Member(player.user_id)
        if not round_.wins.find(round_.stage_in_play, who) and judge.has_pattern(player):
            yield from _accept(round_, now, player, judge.best(player).slot, first)
            first = first or round_.wins.find(round_.stage, who)
    yield from round_.finish_if_all_have(now)


def void(round_: Round, now: float, claims: Sequence[Win]) -> ev.Events:
    """Remove claims whose window is open. Play goes on, or the rest are announced afresh."""
    for each in claims:
        round_.wins.remove(each)
        yield ev.WinRemoved(each)
    if round_.open_claims:
        yield round_.open_window(now)
    elif round_.phase is not Phase.CLOSING:
        round_.play_on(now, hold=round_.phase is Phase.HOLDING)


def close_window(round_: Round, now: float) -> ev.Events:
    """Settle the stage, and go on to whatever follows it."""
    won, closing = bool(round_.open_claims), round_.phase is Phase.CLOSING
    yield from settle(round_)
    if round_.playing_for_places:
        if won:
            yield ev.StageWon(round_.last_stage, ready=False)
        if round_.options.winners is Winners.EVERYONE and not closing and not round_.all_finished:
            round_.play_on(now)
        else:
            yield from round_.finish(now, ev.Ending.WON)
        return
    ready = round_.judge.distances(round_.seats.everyone)[0] > 0
    if won:
        yield ev.StageWon(round_.stage - 1, ready)
    if not closing:
        round_.play_on(now, hold=ready)
    elif won and ready and round_.pot.chips:
        round_.enter(Phase.CLOSING, now)
    else:
        yield from round_.finish(now, ev.Ending.BY_HOST)
        return
    yield from claim_for_everyone(round_, now)


def settle(round_: Round) -> ev.Events:
    """Pay and score this stage's claims, if it has any, and move to the next stage."""
    if winners := round_.open_claims:
        yield from round_.pot.pay(round_.seed, winners, len(round_.options.stages) - round_.stage)
        yield from score(round_, winners)
        round_.stage += 1
        yield ev.WinnersDecided(round_.stage - 1)


def score(round_: Round, winners: Sequence[Win] = ()) -> ev.Events:
    """Count a round as one game for each player, and each stage as a win for its winners.

    A solo game is practice, nobody can check one on honour, and a caller could choose to win.
    """
    round_.seats.had_rivals |= sum(map(round_.is_rival, round_.seats.everyone)) > 1
    unchecked = round_.options.on_honour or round_.options.crowd_calls
    if unchecked or not round_.seats.had_rivals:
        return
    ranked = {player.user_id for player in round_.seats.contestants} - round_.calls.callers
    members = {win.who.user_id: win.calls for win in winners if isinstance(win.who, Member)}
    played, round_.scored = frozenset(() if round_.scored else ranked), True
    yield ev.Scored(played, {user_id: members[user_id] for user_id in ranked & members.keys()})


def reject(round_: Round, now: float, stage: int, who: Who, *, may_reopen: bool) -> ev.Events:
    """Strike out a win on honour or on paper, even a settled one: no chips hang on either."""
    win = round_.wins.find(min(stage, round_.last_stage), who)
    if win is None or (isinstance(who, Member) and not round_.options.on_honour):
        raise RuleError("That claim no longer stands, so there is nothing to reject.")
    before = {each.number for each in round_.wins.winners(win.stage)}
    round_.wins.remove(win)
    yield ev.WinRemoved(win)
    if isinstance(win.who, Member) and (player := round_.seats.get(win.who.user_id)):
        yield honour.reject(player, win.who.slot, win.at)
    yield ev.ClaimRejected()
    if win.for_show:
        return
    winners = round_.wins.winners(win.stage)
    if win.stage < round_.stage:
        if win.number in before:
            yield ev.WinnersDecided(win.stage, corrected=True)
        yield from score(round_, [each for each in winners if each.number not in before])
        yield from _go_back(round_, now, win.stage, unwon=not winners, may_reopen=may_reopen)
    elif not winners and round_.phase is not Phase.CLOSING:
        round_.play_on(now)
    yield ev.Adjusted()


def _go_back(round_: Round, now: float, stage: int, *, unwon: bool, may_reopen: bool) -> ev.Events:
    """Play the latest stage again if it has lost its winner, and reopen a game that it ended."""
    again = unwon and stage == round_.stage - 1 and not round_.claims_open
    if round_.over:
        for_places = round_.options.winners is Winners.EVERYONE and stage == round_.last_stage
        cut_short = round_.ending in (ev.Ending.WON, ev.Ending.ALL_FINISHED) and (
            again or for_places
        )
        in_time = may_reopen and now < (round_.ends_at or inf)
        if not (cut_short and in_time and round_.someone_is_unfinished):
            return
        round_.ending = None
    if again:
        round_.stage -= 1
    if again or round_.over:
        round_.play_on(now)
    yield from round_.finish_if_all_have(now)
