"""Who gets each prize. A draw is stored, so that no other result can change its winner."""

from bot.rules.bingo import plan
from bot.rules.bingo.plan import Ties
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member, PaperCard, Who, Win
from data import marks, prize_draws, rounds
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

    A draw stands unless its winner is struck out, or a paper card turns out to belong in it. If
    that card is then rejected, the earlier draw stands again.
    """
    winners, drawn = round_.wins.winners(stage), prize_draws.history(db, round_.id, stage)
    if len(winners) < 2:
        if drawn:
            prize_draws.remove(db, round_.id, stage)
        return
    if not round_.options.prizes[stage] or not (drawn or round_.options.plan.ties is Ties.DRAW):
        return
    among = [win.number for win in plan.in_the_draw(winners, _have_a_prize(db, round_, stage))]
    for count, each in enumerate(drawn, 1):
        if round_.wins.numbered(each.winner) and {*among} <= {*each.among}:
            prize_draws.put(db, round_.id, stage, drawn[:count])
            return
    winner = among[plan.draw(round_.seed, stage, len(among))]
    prize_draws.put(db, round_.id, stage, [*drawn, Draw(among, winner)])


def remember_winner(db: Connection, round_: Round, user_id: int) -> None:
    """Keep a prize's winner out of the night's later draws, though their wins lose their ID."""
    if any(win.who == Member(user_id) for wins in awarded(db, round_).values() for win in wins):
        marks.add(db, round_.guild_id, round_.night_id, marks.Kind.PRIZE, user_id)


def _have_a_prize(db: Connection, round_: Round, stage: int) -> set[Who]:
    found = {win.who for at, wins in awarded(db, round_).items() if at < stage for win in wins}
    for round_id in rounds.of_night(db, round_.guild_id, round_.night_id, began=True):
        if round_id < round_.id and (earlier := rounds.get(db, round_id)):
            won = (win.who for wins in awarded(db, earlier).values() for win in wins)
            # A paper card's number is someone else's in the next round.
            found.update(who for who in won if not isinstance(who, PaperCard))
    tied = [win.who.user_id for win in round_.wins.winners(stage) if isinstance(win.who, Member)]
    return found | set(map(Member, marks.among(db, round_.night_id, marks.Kind.PRIZE, tied)))
