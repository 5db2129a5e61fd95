"""What a finished stage or round has to show."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.bingo import paper
from bot.rules.bingo.card import Card
from bot.rules.bingo.options import Winners
from bot.rules.bingo.paper import PaperWin
from bot.rules.bingo.round import Round
from bot.services.bingo import opening
from bot.services.request import Request
from data import nights, rounds, seats, wins
from data.database import Connection
from data.wins import Leader, Win

_STANDINGS, _IN_A_RECAP = 5, 20


@dataclass(frozen=True)
class Winner:
    user_id: int  # 0 for a card on paper
    name: str
    card: Card
    covered: int
    prize: int


@dataclass(frozen=True)
class Result:
    winners: list[Winner]
    calls: int
    practice: bool
    rounds: int  # so far tonight
    standings: list[Leader]
    places: list[tuple[int, str]]  # where everyone plays to the finish
    ended_by: str  # the name of someone other than the host who ended the game


def paper_winner(round_: Round, win: PaperWin) -> Winner:
    card = paper.card(round_.seed, round_.options, win.number)
    return Winner(0, win.name, card, card.covered(set(round_.called[: win.calls])), 0)


def result(
    db: Connection, round_: Round, stage: int, user_ids: Collection[int] | None = None
) -> Result:
    """Of everyone who claimed that stage, or only of these."""
    claims = [c for c in round_.claims_of(stage) if user_ids is None or c.user_id in user_ids]
    places = round_.places if round_.options.winners is Winners.EVERYONE else {}
    players = {
        p.user_id: p for p in seats.load(db, round_, [*places, *(c.user_id for c in claims)])
    }
    winners = []
    for claim in claims:
        card = players[claim.user_id].cards[claim.slot].card
        covered = claim.marks or card.covered(set(round_.called[: claim.calls]))
        winners.append(
            Winner(claim.user_id, players[claim.user_id].name, card, covered, claim.prize)
        )
    on_paper = round_.paper_winners(stage) if user_ids is None else []
    winners += [paper_winner(round_, win) for win in on_paper]
    names = {each.user_id: each.name for each in round_.paper_wins} | {
        p.user_id: p.name for p in players.values()
    }
    calls = [*(claim.calls for claim in claims), *(win.calls for win in on_paper)]
    night = rounds.of_night(db, round_.guild_id, round_.night_id, began=True)
    return Result(
        winners=winners,
        calls=max(calls, default=len(round_.called)),
        practice=not round_.ranked(seats.count(db, round_.id, left=True)) and not on_paper,
        rounds=len(night),
        standings=wins.standings(db, night, _STANDINGS),
        places=[(place, names[user_id]) for user_id, place in places.items()],
        ended_by=next(iter(nights.with_role(db, round_.id, nights.Role.ENDED_IT).values()), ""),
    )


@dataclass(frozen=True)
class Summary:
    round: Round
    won: list[Win]


def summary(db: Connection, round_: Round) -> Summary:
    on_paper = (Win(n, win.name) for n in range(round_.stage) for win in round_.paper_winners(n))
    won = [*wins.named(db, round_.id, round_.stage), *on_paper]
    return Summary(round_, sorted(won, key=lambda win: win.stage))


@dataclass(frozen=True)
class Recap:
    title: str
    rounds: list[Summary]  # the latest
    played: int
    standings: list[Leader]
    news: bool  # the night had not been ended before


def end_night(db: Connection, request: Request, round_id: int) -> Recap:
    last = opening.last_round(db, request, round_id)
    news = not rounds.ends_night(db, round_id)
    rounds.end_night(db, round_id)
    night = rounds.of_night(db, last.guild_id, last.night_id, began=True)
    played = [
        summary(db, round_) for each in night[-_IN_A_RECAP:] if (round_ := rounds.get(db, each))
    ]
    return Recap(
        last.options.title, played, len(night), wins.standings(db, night, 2 * _STANDINGS), news
    )
