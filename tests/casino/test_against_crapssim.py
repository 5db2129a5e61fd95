"""crapssim, an independent simulator, gives a second opinion on every chip."""

import random
from collections import Counter
from math import floor

import crapssim
import pytest
from crapssim import bet as theirs
from crapssim.strategy.tools import NullStrategy
from crapssim.table import TableUpdate

from bot.reading.bets import EVERY_BET, parse_craps_bet
from bot.rules import Craps
from bot.rules.casino.craps import ODDS, ROLLS, CrapsTable
from bot.rules.errors import RuleError
from tests.support.rigged import Rigged
from tests.support.sampling import cases

BANKROLL = 1_000_000
PLAIN = {
    "pass": theirs.PassLine,
    "don't pass": theirs.DontPass,
    "come": theirs.Come,
    "don't come": theirs.DontCome,
    "field": theirs.Field,
    "any seven": theirs.Any7,
    "any craps": theirs.AnyCraps,
    "two": theirs.Two,
    "three": theirs.Three,
    "yo": theirs.Yo,
    "twelve": theirs.Boxcars,
}
# crapssim takes a winning buy bet down and rests a lay bet, so these are compared a roll at a time.
BY_THE_ROLL = [bet for bet in EVERY_BET if bet.kind in ("buy", "lay", "horn", "hop")]
BETS = [bet for bet in EVERY_BET if bet not in BY_THE_ROLL]
BETS += [parse_craps_bet(name) for name in (*ODDS, *ODDS, *ODDS.values())]


def their_bet(spot, chips):
    if spot.kind in ODDS:
        return theirs.Odds(PLAIN[ODDS[spot.kind]], spot.number, chips)
    if spot.kind in PLAIN:
        return PLAIN[spot.kind](chips)
    if spot.kind == "horn":
        return theirs.Horn(chips)
    if spot.kind == "hop":
        return theirs.Hop(divmod(spot.number, 10), chips)
    numbered = {"place": theirs.Place, "hard": theirs.HardWay, "buy": theirs.Buy, "lay": theirs.Lay}
    return numbered[spot.kind](spot.number, chips)


def compare(rng, settled_kinds):
    dice = Rigged()
    ours, chips = CrapsTable(Craps(rng=dice)), BANKROLL
    table = crapssim.Table()
    table.settings["field_payouts"][12] = 3
    player = table.add_player(BANKROLL, strategy=NullStrategy())
    for _ in range(rng.randint(4, 12)):
        for bet in rng.sample(BETS, 3):
            stake = rng.randint(1, 99)
            try:
                spot = ours.place(bet, stake)
            except RuleError:
                continue
            chips -= stake
            player.add_bet(their_bet(spot, stake))
        faces = rng.randint(1, 6), rng.randint(1, 6)
        dice.next(faces)
        _, settled = ours.roll()
        chips += sum(outcome.returned for outcome in settled)
        settled_kinds.update((outcome.bet.kind, outcome.rate > 0) for outcome in settled)

        # crapssim pays fractions of a chip, and each of our winnings rounds down.
        table.dice.fixed_roll(faces)
        paid = [bet.get_result(table).bankroll_change for bet in player.bets]
        player.bankroll -= sum(amount - floor(amount + 1e-9) for amount in paid)
        TableUpdate().run(table, faces)
        assert (chips, ours.at_stake) == (round(player.bankroll, 6), player.total_bet_amount)
        assert ours.point == table.point.number


def test_random_sequences_agree_chip_for_chip(monkeypatch):
    # crapssim checks every bet against this protocol, which is slow. A tuple gives the same answer.
    monkeypatch.setattr(theirs, "SupportsFloat", (int, float))
    settled_kinds = Counter()
    for seed in range(cases(2_000, 10_000)):
        compare(random.Random(seed), settled_kinds)
    assert len(settled_kinds) == 2 * (len(PLAIN) + len(ODDS) + 2)
    assert min(settled_kinds.values()) > 20


@pytest.mark.parametrize("bet", BY_THE_ROLL, ids=lambda bet: bet.name)
def test_buy_lay_horn_and_hop_agree_on_every_roll(bet):
    for faces in ROLLS:
        table = crapssim.Table()
        table.settings.update(vig_rounding="none", vig_paid_on_win=True)
        table.point.number = 4
        table.dice.fixed_roll(faces)
        result, rate = their_bet(bet, 1200).get_result(table), bet.outcome(faces, come_out=False)
        assert (result.won, result.lost) == (rate is not None and rate > 0, rate == -1)
        if result.won:
            assert result.bankroll_change == pytest.approx(float(1200 * (1 + rate)))
