"""Exact odds for the table games, worked out by trying every result on the code that pays."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.casino.bets import Bet, odds_text
from bot.rules.casino.craps import (
    LOOSE_ODDS,
    ODDS,
    POINTS,
    ROLLS,
    BetKind,
    CrapsBet,
    Tally,
    decide,
    terms,
)
from bot.rules.message import Message, Value, either, figure, joined, message, plural


@dataclass(frozen=True)
class Odds:
    bet: Value
    pays: Value
    chance: Fraction | None  # of winning; None where it depends on a point not yet named
    edge: Fraction
    terms: Message  # when it wins and loses, in words

    @property
    def explained(self) -> Message:
        facts = {
            "bet": self.bet,
            "pays": self.pays,
            "edge": percent(self.edge),
            "terms": self.terms,
        }
        if not self.chance:
            return message("{bet}: pays {pays}, house edge {edge}; {terms}.", **facts)
        return message(
            "{bet}: pays {pays}, wins {chance} of the time, house edge {edge}; {terms}.",
            chance=percent(self.chance),
            **facts,
        )

    def __str__(self) -> str:
        return str(self.explained)


def percent(share: Fraction) -> Value:
    if not share:
        return "0%"
    return joined((figure(float(share), ".2%"), f"({share})"), " ")


def simple_odds(bet: Bet, results: Collection[str]) -> Odds:
    chance = Fraction(sum(bet.returns(result, 1) > 0 for result in results), len(results))
    covered = [bet.title if each == bet.name else each for each in results if each in bet.covers]
    wins = message("wins on {won}, loses on anything else", won=either(covered))
    return Odds(bet.title, odds_text(Fraction(bet.pays)), chance, bet.edge(results), wins)


def _pays_on(pays: Value, totals: Iterable[int]) -> Message:
    return message("{pays} on {totals}", pays=pays, totals=either(sorted(totals)))


def _endings(bet: CrapsBet) -> dict[Fraction, Fraction]:
    """Return the chance of each profit that a bet can end on, ignoring idle rolls."""
    weights: dict[Fraction, Fraction] = {}
    for faces in ROLLS:
        rate = bet.outcome(faces, come_out=False)
        if rate is not None:
            endings = {rate: Fraction(1)}
        elif bet.after(faces) != bet:
            endings = _endings(bet.after(faces))
        else:
            continue
        for rate, chance in endings.items():
            weights[rate] = weights.get(rate, Fraction()) + chance
    return {rate: weight / sum(weights.values()) for rate, weight in weights.items()}


def craps_odds(bet: CrapsBet) -> Odds:
    if bet.kind in LOOSE_ODDS:
        laid = bet.kind is BetKind.LAID_ODDS
        bet = CrapsBet(BetKind.DONT_PASS_ODDS if laid else BetKind.PASS_ODDS, bet.number)
    if bet.kind in ODDS and bet.number is None:
        each = [craps_odds(CrapsBet(bet.kind, point)) for point in POINTS]
        by_point = joined(_pays_on(each[i].pays, (POINTS[i], POINTS[-1 - i])) for i in range(3))
        backs = message(
            "goes behind a {bet} bet that has its point, and wins or loses with it",
            bet=CrapsBet(ODDS[bet.kind]).title,
        )
        return Odds(bet.title, by_point, None, max(odds.edge for odds in each), backs)
    endings = _endings(bet)
    usual, *bonuses = sorted(rate for rate in endings if rate > 0)
    pays: list[Value] = [odds_text(usual)]
    for rate in bonuses:
        totals = {sum(faces) for faces in ROLLS if bet.outcome(faces, False) == rate}
        pays.append(_pays_on(odds_text(rate), totals))
    chance = sum((chance for rate, chance in endings.items() if rate > 0), Fraction())
    edge = -sum((rate * share for rate, share in endings.items()), Fraction())
    return Odds(bet.title, joined(pays), chance, edge, terms(bet))


def shooter_odds() -> tuple[Fraction, Fraction]:
    """Return the share of games that the shooter wins, and the mean rolls in a game."""
    ways = Counter(sum(faces) for faces in ROLLS)
    wins, rolls = Fraction(), Fraction(1)
    for total, times in ways.items():
        chance = Fraction(times, len(ROLLS))
        if (won := decide(None, total)) is not None:
            wins += chance * won
            continue
        ends = Counter(decide(total, sum(faces)) for faces in ROLLS)
        wins += chance * Fraction(ends[True], ends[True] + ends[False])
        rolls += chance * Fraction(len(ROLLS), ends[True] + ends[False])
    return wins, rolls


def tally_lines(tally: Tally) -> list[Message]:
    """Compare many games of craps with the exact odds."""
    wins, rolls = shooter_odds()
    rate = figure(tally.wins / tally.games, ".2%")
    mean = figure(tally.mean_rolls, ".2f")
    exact = joined((figure(float(rolls), ".2f"), f"({rolls})"), " ")
    return [
        message(
            "Wins: {wins} · Losses: {losses}", wins=tally.wins, losses=tally.games - tally.wins
        ),
        message("Win rate: {rate}, against an exact {exact}", rate=rate, exact=percent(wins)),
        message("Mean game: {mean} rolls, against an exact {exact}", mean=mean, exact=exact),
        plural("Longest game: {n} roll", "Longest game: {n} rolls", max(tally.lengths)),
    ]
