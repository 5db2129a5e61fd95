"""Making a call, and taking one back."""

from bot.rules.bingo import events as ev
from bot.rules.bingo.moves import claiming, printing
from bot.rules.bingo.round import Phase, Round
from bot.rules.bingo.wins import Member, Win
from bot.rules.errors import RuleError
from bot.rules.message import joined, message
from bot.rules.text import quote


def call(round_: Round, now: float, user_id: int, ball: int | None = None) -> ev.Events:
    """Hurry the bot's next ball, or call the phrase that the host chose."""
    options = round_.options
    if ball is None and options.calls_are_chosen:
        raise RuleError("You choose the calls in this game. Use `/hall call phrase:`.")
    if ball is not None or options.on_honour:
        round_.check_host_calls()
    if ball and ball in round_.called:
        raise RuleError("{call} has already been called.", call=quote(options.label(ball)))
    round_.check_calling()
    if ball:
        round_.pot.check_may_call(round_.seats.get(user_id))
    if round_.phase is Phase.HOLDING:
        why = message("Players get time to claim before the next call.")
        wait = message("Wait a few seconds.")
        if round_.paused:
            wait = message("`/hall resume` goes on from here.")
        raise RuleError(joined((why, wait), " "))
    if ball:
        yield from round_.calls.note_caller(user_id)
    yield from draw(round_, now, ball)


def draw(round_: Round, now: float, chosen: int | None = None) -> ev.Events:
    ball = round_.calls.draw(round_.seed, round_.options, chosen)
    away = round_.judge.distances(round_.seats.everyone, ball)
    # With chips at stake, a winning ball stays up for a full window whatever the host does.
    round_.play_on(now, hold=bool(round_.pot.chips and away[0] and round_.options.bot_calls))
    yield ev.Called(ball, len(round_.called), away[1])
    yield from claiming.claim_for_everyone(round_, now)


def undo(round_: Round, now: float, user_id: int, ball: int | None = None) -> ev.Events:
    """Take back a phrase, the latest unless one is named, and any claim that needed it."""
    round_.check_host_calls()
    round_.pot.check_may_call(round_.seats.get(user_id))
    ball = round_.calls.take_back(round_.options, ball, round_.undoable)
    yield from round_.calls.note_caller(user_id)
    voided = []
    for win in round_.wins.all:
        if win.stage != round_.stage:
            continue
        if _stands(round_, win):
            yield ev.Claimed(win)
        else:
            voided.append(win)
    decisive = sum(not win.for_show for win in voided)
    yield ev.Undone(ball, decisive)
    if voided or not round_.open_claims:
        yield from claiming.void(round_, now, voided)


def _stands(round_: Round, win: Win) -> bool:
    """Judge an open claim again, on whichever card is now its maker's best."""
    win.calls = len(round_.called)
    if not isinstance(win.who, Member):
        return printing.has_pattern(round_, win.who.number, win.stage, win.calls)
    best = round_.judge.best(round_.seats.players[win.who.user_id])
    win.who = Member(win.who.user_id, best.slot)
    return not best.missing
