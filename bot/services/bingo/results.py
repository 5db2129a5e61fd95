"""What a finished stage, round or night has to show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bingo import paper
from bot.rules.bingo.card import Card
from bot.rules.bingo.options import Winners
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member, Win, Wins
from data import roles, rounds, seats, wins
from data.database import Connection
from data.roles import Role

STANDINGS = 5
_CARDS_SHOWN = 4
_ROUNDS_IN_A_RECAP = 20


class Leader(NamedTuple):
    rank: int
    name: str
    wins: int


class Finisher(NamedTuple):
    win: Win
    name: str  # empty for someone who has erased their data


class WinningCard(NamedTuple):
    name: str
    card: Card
    covered: int


def named(db: Connection, round_: Round, some: Sequence[Win]) -> list[Finisher]:
    members = [win.who.user_id for win in some if isinstance(win.who, Member)]
    names = seats.names(db, [round_.id], members) if members else {}
    return [
        Finisher(
            win, names.get(win.who.user_id, "") if isinstance(win.who, Member) else win.who.name
        )
        for win in some
    ]


def winning_card(db: Connection, round_: Round, win: Win) -> WinningCard | None:
    if not isinstance(win.who, Member):
        name, card = win.who.name, paper.card(round_.seed, round_.options, win.who.number)
    elif player := seats.player(db, round_, win.who.user_id):
        name, card = player.name, player.cards[win.who.slot].card
    else:
        return None
    return WinningCard(name, card, win.marks or round_.calls.cover(card, win.calls))


def standings(db: Connection, round_ids: Sequence[int], limit: int = STANDINGS) -> list[Leader]:
    """Rank the members by how many stages of these rounds they won."""
    won: Counter[int] = Counter()
    for of_round in wins.of_rounds(db, round_ids).values():
        each = Wins(of_round)
        for stage in {win.stage for win in of_round}:
            won.update(w.who.user_id for w in each.winners(stage) if isinstance(w.who, Member))
    names = seats.names(db, round_ids, list(won))
    best = sorted(names, key=lambda user_id: (-won[user_id], user_id))[:limit]
    return [
        Leader(1 + sum(won[other] > won[user_id] for other in best), names[user_id], won[user_id])
        for user_id in best
    ]


@dataclass(frozen=True)
class StageResult:
    winners: list[Finisher]
    cards: list[WinningCard]  # the first few
    solo: bool


def of_stage(db: Connection, round_: Round, stage: int) -> StageResult:
    winners = round_.wins.winners(stage)
    cards = [card for win in winners[:_CARDS_SHOWN] if (card := winning_card(db, round_, win))]
    on_paper = any(not isinstance(win.who, Member) for win in winners)
    contested = round_.seats.contested(seats.count(db, round_.id).contestants)
    return StageResult(named(db, round_, winners), cards, solo=not (contested or on_paper))


@dataclass(frozen=True)
class RoundResult:
    places: list[Finisher]  # where everyone plays to the finish
    rounds: int  # so far that night
    standings: list[Leader]
    ended_by: str  # the name of someone other than the host who ended the game


def of_round(db: Connection, round_: Round) -> RoundResult:
    everyone = round_.options.winners is Winners.EVERYONE
    night = rounds.of_night(db, round_.guild_id, round_.night_id, began=True)
    night = [each for each in night if each <= round_.id]
    return RoundResult(
        places=named(db, round_, round_.wins.finishers(round_.last_stage) if everyone else []),
        rounds=len(night),
        standings=standings(db, night),
        ended_by=next(iter(roles.holders(db, round_.id, Role.ENDED_IT).values()), ""),
    )


@dataclass(frozen=True)
class Summary:
    round: Round
    won: list[Finisher]  # stage by stage


def summary(db: Connection, round_: Round) -> Summary:
    won = [win for stage in range(round_.stage) for win in round_.wins.winners(stage)]
    return Summary(round_, named(db, round_, won))


@dataclass(frozen=True)
class Recap:
    title: str
    rounds: list[Summary]  # the latest
    played: int
    standings: list[Leader]


def recap(db: Connection, last: Round) -> Recap:
    night = rounds.of_night(db, last.guild_id, last.night_id, began=True)
    latest = (rounds.get(db, each) for each in night[-_ROUNDS_IN_A_RECAP:])
    played = [summary(db, round_) for round_ in latest if round_]
    return Recap(last.options.title, played, len(night), standings(db, night, 2 * STANDINGS))
