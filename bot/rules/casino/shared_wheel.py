"""One roulette wheel for everyone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.casino.bets import Bet, settle
from bot.rules.casino.roulette import MAX_BETS, Roulette
from bot.rules.casino.shared import Hand, LastResult, Payouts, Seat, TableGame
from bot.rules.casino.stored import RouletteStakes
from bot.rules.errors import RuleError

DEFAULT_CHIP = 10


@dataclass
class WheelHand(Hand):
    bets: RouletteStakes = field(default_factory=dict)
    chip: int = DEFAULT_CHIP  # what a button bets, or 0 for fun

    @property
    def at_stake(self) -> int:
        return sum(self.bets.values())


@dataclass
class SharedWheel(TableGame[WheelHand]):
    hand_type = WheelHand

    def bet(self, hand: WheelHand, bets: Sequence[Bet], each: int, now: float) -> None:
        if len({*hand.bets, *bets}) > MAX_BETS:
            raise RuleError(
                "You can have {max_bets} different bets on one spin.", max_bets=MAX_BETS
            )
        for bet in bets:
            hand.bets[bet] = hand.bets.get(bet, 0) + each
        self.start_clock(now)

    def play(self, seats: list[Seat[WheelHand]], now: float) -> Payouts[WheelHand]:
        pocket = Roulette().play_a_turn()
        self.end_turn(int(pocket), now, bets_remain=False)
        payouts = [(s, settle(s.hand.bets.items(), pocket)) for s in seats if s.hand.bets]
        for seat, outcome in payouts:
            seat.hand.bets = {}
            seat.hand.last = LastResult(self.turn, outcome.net, outcome.won)
        return payouts
