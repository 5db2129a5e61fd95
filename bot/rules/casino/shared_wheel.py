"""One roulette wheel for everyone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.casino.bets import Bet, Outcome, settle
from bot.rules.casino.roulette import MAX_BETS, Roulette
from bot.rules.casino.shared import Hand, LastResult, Payouts, Seat, TableGame
from bot.rules.casino.stored import RouletteStakes
from bot.rules.errors import RuleError

DEFAULT_CHIP = 10


@dataclass
class WheelHand(Hand):
    bets: RouletteStakes = field(default_factory=dict)
    chip: int = DEFAULT_CHIP  # what a button bets, or 0 for fun
    slips: dict[int, RouletteStakes] = field(default_factory=dict)  # the bets, by play

    @property
    def at_stake(self) -> int:
        return sum(self.bets.values())


@dataclass
class SharedWheel(TableGame[WheelHand]):
    hand_type = WheelHand

    def bet(
        self, hand: WheelHand, bets: Sequence[Bet], each: int, play_id: int, now: float
    ) -> None:
        if len({*hand.bets, *bets}) > MAX_BETS:
            raise RuleError(
                "You can have {max_bets} different bets on one spin.", max_bets=MAX_BETS
            )
        slip = hand.slips[play_id] = {}
        for bet in bets:
            slip[bet] = slip.get(bet, 0) + each
            hand.bets[bet] = hand.bets.get(bet, 0) + each
        self.start_clock(now)

    def free(self, hand: WheelHand, chips: int) -> int:
        freed = 0
        for bet, stake in list(hand.bets.items()):
            if freed < chips and stake:
                freed += hand.bets.pop(bet)
                for slip in hand.slips.values():
                    slip.pop(bet, None)
        return freed

    def play(self, seats: list[Seat[WheelHand]], now: float) -> Payouts[WheelHand]:
        pocket = Roulette().play_a_turn()
        self.end_turn(int(pocket), now, bets_remain=False)
        return [(seat, self._settle(seat.hand, pocket)) for seat in seats if seat.hand.bets]

    def _settle(self, hand: WheelHand, pocket: str) -> Outcome:
        outcome = settle(hand.bets.items(), pocket)
        nets = Counter({play: settle(s.items(), pocket).net for play, s in hand.slips.items()})
        hand.bets, hand.slips = {}, {}
        hand.last = LastResult(self.turn, outcome.net, outcome.won)
        return hand.credit(outcome, nets)
