"""Judging a shout of bingo."""

from dataclasses import dataclass, replace

from bot.rules.card import Card
from bot.rules.errors import RuleError
from bot.services.hall import cards
from bot.services.hall import round as stored
from bot.services.hall.round import GameOverError, Round, State
from bot.services.request import DM, Request
from data import seats, wins
from data.database import Connection

FREE_FALSE_CLAIMS = 2
WAIT = 20


@dataclass(frozen=True)
class Verdict:
    round: Round
    slot: int  # the player's best card
    missing: int  # 0 for a true claim
    undaubed: bool  # under `strict`, daubing what has been called would bring it closer
    wait_until: float = 0
    waiting: bool = False  # not judged, because of earlier false claims


def best_card(db: Connection, round_: Round, user_id: int) -> Verdict | None:
    verdicts = []
    for row in seats.cards_held_by(db, round_.id, [user_id]):
        card = Card(cells=row.cells)
        missing = round_.pattern.missing(round_.counted(card, row.daubs))
        undaubed = missing > round_.pattern.missing(round_.covered(card))
        verdicts.append(Verdict(round_, row.slot, missing, undaubed))
    return min(verdicts, key=lambda verdict: verdict.missing, default=None)


def claim(db: Connection, request: Request, round_id: int | None) -> list[Verdict]:
    """Claim in one game or, from a DM, in every game that the player is in.

    Returns every true claim. If there is none it returns one false claim, counted against
    `round_id` or else the game that came closest.
    """
    if round_id is not None:
        stored.live(db, round_id)
    if request.guild_id == DM:
        round_ids = cards.games_of(db, request.user_id)
    else:
        round_ids = [round_id or stored.in_channel(db, request.channel_id)]
    found = (stored.find(db, each, lock=True) for each in round_ids)
    games = [round_ for round_ in found if round_ and not round_.over]
    if not games:
        raise GameOverError
    verdicts = [v for round_ in games if (v := best_card(db, round_, request.user_id))]
    if not verdicts:
        raise RuleError(cards.NOT_SEATED)
    verdicts = [v for v in verdicts if v.round.state is not State.LOBBY]
    if not verdicts:
        raise RuleError("The game has not started yet, so there is nothing to claim.")

    true = [_judge(db, request, verdict) for verdict in verdicts if not verdict.missing]
    if true:
        return [verdict for verdict in true if not verdict.waiting] or true[:1]
    return [_judge(db, request, min(verdicts, key=lambda v: (v.round.id != round_id, v.missing)))]


def _judge(db: Connection, request: Request, verdict: Verdict) -> Verdict:
    round_ = verdict.round
    player = seats.player(db, round_.id, request.user_id)
    assert player is not None
    seats.change_cards(db, round_.id, request.user_id, touched=True)
    if request.now < player.wait_until:
        return replace(verdict, wait_until=player.wait_until, waiting=True)
    if verdict.missing:
        false_claims = player.false_claims + 1
        wait_until = request.now + WAIT if false_claims > FREE_FALSE_CLAIMS else 0
        seats.change_player(
            db, round_.id, request.user_id, false_claims=false_claims, wait_until=wait_until
        )
        return replace(verdict, wait_until=wait_until)
    # A game that is being ended has a window open before anyone claims.
    first = round_.state is not State.CLAIMING or (
        round_.ending and not wins.of_stage(db, round_.id, round_.stage)
    )
    wins.add(db, round_.id, round_.stage, request.user_id, verdict.slot, len(round_.called))
    if first:
        round_.state = State.CLAIMING
        round_.restart_timer(request.now)
        round_.announce(db, "claimed", request.now)
        stored.save(db, round_)
    return verdict
