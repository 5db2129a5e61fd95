"""Exact odds for the table games, worked out by trying every result on the code that pays."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.casino.bets import Bet, odds_text
from bot.rules.casino.craps import POINTS, ROLLS, Tally, decide
from bot.rules.casino.craps_bets import LOOSE_ODDS, ODDS, CrapsBet, Kind
from bot.rules.casino.craps_terms import terms
from bot.rules.text import count


@dataclass(frozen=True)
class Odds:
    bet: str
    pays: str
    chance: Fraction | None  # of winning; None where it depends on a point not yet named
    edge: Fraction
    terms: str = ""  # when it wins and loses, in words

    def __str__(self) -> str:
        wins = f"wins {percent(self.chance)} of the time, " if self.chance else ""
        terms = f". It {self.terms}." if self.terms else ""
        return f"{self.bet}: pays {self.pays}, {wins}house edge {percent(self.edge)}{terms}"


def percent(share: Fraction) -> str:
    return f"{float(share):.2%} ({share})" if share else "0%"


def simple_odds(bet: Bet, results: Collection[str]) -> Odds:
    chance = Fraction(sum(bet.returns(result, 1) > 0 for result in results), len(results))
    covered = [result for result in results if result in bet.covers]
    wins = f"wins on {', '.join(covered)}, and loses on anything else"
    return Odds(bet.name, odds_text(Fraction(bet.pays)), chance, bet.edge(results), wins)


def _endings(bet: CrapsBet) -> dict[Fraction, Fraction]:
    """The chance of each profit that a bet can end on. Rolls that change nothing drop out."""
    weights: dict[Fraction, Fraction] = {}
    for faces in ROLLS:
        rate = bet.outcome(faces, come_out=False)
        if rate is not None:
            endings = {rate: Fraction(1)}
        else:
            endings = _endings(bet.after(faces)) if bet.after(faces) != bet else {}
        for rate, chance in endings.items():
            weights[rate] = weights.get(rate, Fraction()) + chance
    return {rate: weight / sum(weights.values()) for rate, weight in weights.items()}


def craps_odds(bet: CrapsBet) -> Odds:
    if bet.kind in LOOSE_ODDS:
        laid = bet.kind is Kind.LAID_ODDS
        bet = CrapsBet(Kind.DONT_PASS_ODDS if laid else Kind.PASS_ODDS, bet.number)
    if bet.kind in ODDS and bet.number is None:
        each = [craps_odds(CrapsBet(bet.kind, point)) for point in POINTS]
        pays = ", ".join(f"{each[i].pays} on {POINTS[i]} and {POINTS[-1 - i]}" for i in range(3))
        backs = f"goes behind a {ODDS[bet.kind]} bet that has its point, and wins or loses with it"
        return Odds(bet.name, pays, None, max(odds.edge for odds in each), backs)
    endings = _endings(bet)
    usual, *bonuses = sorted(rate for rate in endings if rate > 0)
    pays = odds_text(usual)
    for rate in bonuses:
        totals = sorted({sum(faces) for faces in ROLLS if bet.outcome(faces, False) == rate})
        pays += f", {odds_text(rate)} on {' or '.join(map(str, totals))}"
    chance = sum((chance for rate, chance in endings.items() if rate > 0), Fraction())
    edge = -sum((rate * share for rate, share in endings.items()), Fraction())
    return Odds(bet.name, pays, chance, edge, terms(bet))


def shooter_odds() -> tuple[Fraction, Fraction]:
    """The share of games that the shooter wins, and the mean rolls in a game."""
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


def tally_lines(tally: Tally) -> list[str]:
    """Many games of craps, beside what they should come to."""
    wins, rolls = shooter_odds()
    return [
        f"Wins: {tally.wins:,} · Losses: {tally.games - tally.wins:,}",
        f"Win rate: {tally.wins / tally.games:.2%}, against an exact {percent(wins)}",
        f"Mean game: {tally.mean_rolls:.2f} rolls, against an exact {float(rolls):.2f} ({rolls})",
        f"Longest game: {count(max(tally.lengths), 'roll')}",
    ]
