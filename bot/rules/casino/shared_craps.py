"""One point and one pair of dice for everyone. The first seat in the queue is the shooter's."""

from dataclasses import dataclass, field
from math import ceil

from bot.rules.casino.bets import Outcome, verdict
from bot.rules.casino.craps import Craps
from bot.rules.casino.craps_session import CrapsHand, NewBets, Placed
from bot.rules.casino.craps_table import Settled, roll_for
from bot.rules.casino.shared import Hand, LastResult, Payouts, Seat, TableGame
from bot.rules.casino.stored import StoredCraps
from bot.rules.errors import RuleError

SECONDS_TO_BET = 5  # between games, where there are others at the table


@dataclass
class DiceHand(CrapsHand, Hand):
    pass


Seats = list[Seat[DiceHand]]


@dataclass
class SharedDice(TableGame[DiceHand]):
    hand_type = DiceHand

    game: StoredCraps = field(default_factory=Craps)
    rolled_at: float = 0
    lapses: int = 0  # shooters in a row who let their time pass

    def bet(self, hand: DiceHand, new: NewBets, now: float) -> Placed:
        if self.game.won is not None:  # this bet is for the next game
            hand.net, hand.staked = 0, hand.at_stake > 0
        placed = hand.place(self.game, new)
        self.start_clock(now)
        return placed

    def shoot(self, seats: Seats, user_id: int, turn: int, now: float) -> Payouts[DiceHand]:
        """Roll for a player who pressed the button that was made for `turn`."""
        if not any(seat.user_id == user_id for seat in seats):
            raise RuleError("Press **Add bet** first, which puts you in line for the dice.")
        if seats[0].user_id != user_id:
            raise RuleError(
                "{who} has the dice. They pass on after a seven-out.", who=f"<@{seats[0].user_id}>"
            )
        if turn != self.turn:
            raise RuleError("That roll has been made already.")
        ready = self.rolled_at + SECONDS_TO_BET
        if len(seats) > 1 and self.game.won is not None and now < ready:
            raise RuleError(
                "Give everyone a moment to bet. Roll {when}.", when=f"<t:{ceil(ready)}:R>"
            )
        self.lapses = 0
        return self.play(seats, now)

    def time_up(self, seats: Seats, now: float) -> Payouts[DiceHand]:
        """Unseat those with no bet, and pass the dice. From the second lapse, the house rolls."""
        self.lapses += 1
        self.due_at = now + self.WAIT_SECONDS
        alone = len(seats) <= 1
        if seats and seats[0].hand.bets:
            _pass_dice(seats)
        seats[:] = [seat for seat in seats if seat.hand.bets]
        if self.lapses > 1 or alone or not seats:
            return self.play(seats, now)
        return []

    def restart_wait(self, now: float) -> None:
        self.due_at = max(self.due_at, now + self.WAIT_SECONDS)

    def play(self, seats: Seats, now: float) -> Payouts[DiceHand]:
        betting = [seat for seat in seats if seat.hand.bets]
        results = roll_for(self.game, [seat.hand.at(self.game) for seat in betting])
        self.rolled_at = now
        self.end_turn(self.game.dice.total, now, bets_remain=any(s.hand.bets for s in betting))
        if seats and self.game.won is False and self.game.point is not None:
            _pass_dice(seats)
        return [
            (seat, self._settle(seat.hand, settled))
            for seat, settled in zip(betting, results, strict=True)
        ]

    def _settle(self, hand: DiceHand, settled: list[Settled]) -> Outcome:
        outcome = hand.count(settled)
        won_for_fun = verdict(sum(each.rate for each in settled))
        if settled:
            won = verdict(outcome.net) if any(each.stake for each in settled) else won_for_fun
            hand.last = LastResult(self.turn, outcome.net, won, tuple(settled))
        if self.game.won is not None or not hand.bets:  # their play is over
            outcome = outcome.ending(verdict(hand.net) if hand.staked else won_for_fun, hand.net)
            hand.net, hand.staked = 0, hand.at_stake > 0
        return outcome


def _pass_dice(seats: Seats) -> None:
    seats[0].place = seats[-1].place + 1
    seats.append(seats.pop(0))
