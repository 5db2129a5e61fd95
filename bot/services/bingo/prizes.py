"""Who gets each prize. A draw is stored, so that no other result can change its winner."""

from bot.rules.bingo import plan
from bot.rules.bingo.plan import Ties
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import PaperCard, Who, Win
from data import prize_draws, rounds
from data.database import Connection
from data.prize_draws import Draw


def awarded(db: Connection, round_: Round) -> dict[int, list[Win]]:
    """Return who has each prize that has been won, by stage."""
    stages = [stage for stage in range(round_.stage) if round_.options.prizes[stage]]
    draws = prize_draws.of_round(db, round_.id) if stages else {}
    return {stage: _takers(round_.wins.winners(stage), draws.get(stage)) for stage in stages}


def _takers(winners: list[Win], draw: Draw | None) -> list[Win]:
    return [win for win in winners if draw and win.number == draw.winner] or winners


def settle_tie(db: Connection, round_: Round, stage: int) -> None:
    """Draw for a tied prize.

    A draw stands unless its winner is struck out, or a paper card turns out to belong in it.
    """
    winners, drawn = round_.wins.winners(stage), prize_draws.of_round(db, round_.id).get(stage)
    if len(winners) < 2:
        if drawn:
            prize_draws.remove(db, round_.id, stage)
        return
    if not round_.options.prizes[stage] or not (drawn or round_.options.plan.ties is Ties.DRAW):
        return
    among = [win.number for win in plan.in_the_draw(winners, _have_a_prize(db, round_, stage))]
    if drawn and round_.wins.numbered(drawn.winner) and {*among} <= {*drawn.among}:
        return
    winner = among[plan.draw(round_.seed, stage, len(among))]
    prize_draws.put(db, round_.id, stage, Draw(among, winner))


def _have_a_prize(db: Connection, round_: Round, stage: int) -> set[Who]:
    found = {win.who for at, wins in awarded(db, round_).items() if at < stage for win in wins}
    for round_id in rounds.of_night(db, round_.guild_id, round_.night_id, began=True):
        if round_id < round_.id and (earlier := rounds.get(db, round_id)):
            won = (win.who for wins in awarded(db, earlier).values() for win in wins)
            # A paper card's number is someone else's in the next round.
            found.update(who for who in won if not isinstance(who, PaperCard))
    return found
