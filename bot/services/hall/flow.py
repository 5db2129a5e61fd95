"""How a round moves on: a call, a stage won, the end."""

from collections import Counter

from bot.rules import fair, pot
from bot.rules.bingo import Hopper
from bot.rules.card import Card
from bot.services import records
from bot.services.hall.round import Round, State
from data import chips, seats, wins
from data.database import Connection


def distances(db: Connection, round_: Round, ball: int | None = None) -> Counter[int]:
    """How many cards lack each number of cells; with `ball`, only cards that it has just won."""
    called, pattern = set(round_.called), round_.pattern
    found: Counter[int] = Counter()
    for row in seats.cards_in_play(db, round_.id):
        card = Card(cells=row.cells)
        missing = pattern.missing(card.covered(called))
        if missing == 0 and ball and not pattern.missing(card.covered(called - {ball})):
            continue
        found[missing] += 1
    return found


def call(db: Connection, round_: Round, now: float, ball: int | None = None) -> None:
    """Call the next ball, or the phrase that the host chose."""
    order = fair.ball_order(round_.seed, round_.options.balls)
    hopper = Hopper(order=order, called=round_.called)
    ball = hopper.draw(ball)
    round_.called = list(hopper.called)
    away = distances(db, round_, ball)
    # With chips at stake, a winning ball stays up for a full window whatever the host does.
    round_.held = bool(round_.pot and away[0] and not round_.options.host_calls)
    round_.state = State.CALLING if len(hopper) else State.LAST_CALL
    round_.restart_timer(now)
    round_.announce(db, "call", now, ball=ball, position=len(round_.called), one_away=away[1])


def close_window(db: Connection, round_: Round, now: float) -> None:
    """Settle the claims, then go on to whatever follows."""
    won = settle_stage(db, round_, now)
    if round_.stage == len(round_.options.stages):
        round_.announce(db, "result", now, stage=round_.stage - 1, ready=False)
        finish(db, round_, now)
        return
    round_.held = ready = distances(db, round_)[0] > 0
    if won:
        round_.announce(db, "result", now, stage=round_.stage - 1, ready=ready)
    if round_.ending and not (won and ready and round_.pot):
        finish(db, round_, now, "ended")
        return
    if not round_.ending:
        balls_left = len(round_.called) < round_.options.balls
        round_.state = State.CALLING if balls_left else State.LAST_CALL
    round_.restart_timer(now)


def settle_stage(db: Connection, round_: Round, now: float) -> bool:
    """Pay and record the current stage's claims, and say whether there were any."""
    winners = {win.user_id: win.calls for win in wins.of_stage(db, round_.id, round_.stage)}
    if not winners:
        return False
    prize = pot.stage_prize(round_.pot, len(round_.options.stages) - round_.stage)
    if prize:
        lots = fair.Stream(round_.seed, f"prize:{round_.stage}")
        for user_id, share in pot.share_out(prize, list(winners), lots).items():
            wins.change(db, round_.id, round_.stage, user_id, prize=share)
            reason = f"prize {round_.stage + 1}"
            chips.move(db, round_.guild_id, user_id, share, round_.id, reason, now)
        round_.pot -= prize
    record(db, round_, now, winners)
    round_.stage += 1
    return True


def record(db: Connection, round_: Round, now: float, winners: dict[int, int]) -> None:
    """A round is one game for each player, and every stage won is a win. Solo is practice."""
    players = seats.everyone(db, round_.id)
    first = round_.stage == 0
    scores = [
        records.Score(
            player.user_id,
            plays=int(first),
            won=player.user_id in winners,
            # Calls from lists of different lengths cannot be compared.
            calls=None if round_.options.phrases else winners.get(player.user_id),
        )
        for player in players
        if first or player.user_id in winners
    ]
    if round_.ranked(len(players)):
        records.keep(db, round_.guild_id, "bingo", now, scores)


def finish(db: Connection, round_: Round, now: float, reason: str | None = None) -> None:
    """End the round and hand back what is left of the pot. A `reason` is announced."""
    paid = {p.user_id: p.paid for p in seats.everyone(db, round_.id) if p.paid}
    returned = round_.pot
    if returned:
        lots = fair.Stream(round_.seed, "refund")
        for user_id, share in pot.share_out(returned, list(paid), lots).items():
            chips.move(db, round_.guild_id, user_id, share, round_.id, "pot returned", now)
    round_.pot = 0
    round_.state = State.OVER
    round_.set_due(now)
    if reason:
        round_.announce(db, "closed", now, reason=reason, returned=returned)
