"""One point and one pair of dice for everyone. The first seat in the queue is the shooter's."""

from collections import Counter
from dataclasses import dataclass, field, replace
from math import ceil

from bot.rules.casino.bets import Outcome
from bot.rules.casino.craps import Craps, Faces
from bot.rules.casino.craps_bets import CrapsBet, winnings
from bot.rules.casino.craps_session import CrapsHand, NewBets, Placed
from bot.rules.casino.craps_table import Settled, roll_for
from bot.rules.casino.shared import (
    Closing,
    Hand,
    LastResult,
    Payouts,
    Seat,
    TableGame,
    settled_verdict,
)
from bot.rules.casino.stored import CrapsStakes, StoredCraps
from bot.rules.errors import RuleError
from bot.rules.message import message, public

SECONDS_TO_BET = 5  # between games, where there are others at the table
LAPSES_TO_A_ROLL = 3  # so that a long queue of absent shooters does not stop the game


@dataclass
class DiceHand(CrapsHand, Hand):
    slips: dict[int, CrapsStakes] = field(default_factory=dict)  # the bets, by play
    away: bool = False  # they let their time pass, and nobody has rolled since

    def drop_slips(self) -> None:
        """Forget the slips of bets that are no longer on the table."""
        self.slips = {
            play: standing
            for play, slip in self.slips.items()
            if (standing := {bet: chips for bet, chips in slip.items() if bet in self.bets})
        }

    def settle_slips(self, settled: list[Settled], faces: Faces) -> Counter[int]:
        """Follow a roll on the slips, and return what it won or lost for each play."""
        decided = {each.bet: each for each in settled}
        nets: Counter[int] = Counter()
        counted: Counter[CrapsBet] = Counter()
        for play, slip in self.slips.items():
            standing = self.slips[play] = {}
            for bet, chips in slip.items():
                if result := decided.get(bet):  # a running total, so that rounding loses no chip
                    nets[play] -= winnings(counted[bet], result.rate)
                    counted[bet] += chips
                    nets[play] += winnings(counted[bet], result.rate)
                if result is None or result.stays:
                    standing[bet.after(faces)] = chips
        return nets


Seats = list[Seat[DiceHand]]


@dataclass
class SharedDice(TableGame[DiceHand]):
    hand_type = DiceHand

    game: StoredCraps = field(default_factory=Craps)
    rolled_at: float = 0
    lapses: int = 0  # shooters in a row who let their time pass

    def bet(self, hand: DiceHand, new: NewBets, play_id: int, now: float) -> Placed:
        if self.game.won is not None:  # this bet is for the next game
            hand.clear_score()
        hand.drop_slips()
        placed = hand.place(self.game, new)
        slip = hand.slips[play_id] = {}
        for spot, chips in placed:
            slip[spot] = slip.get(spot, 0) + chips
        hand.away = False
        self.start_clock(now)
        return placed

    def free(self, hand: DiceHand, chips: int) -> int:
        return hand.free(self.game, chips)

    def shoot(self, seats: Seats, user_id: int, turn: int, now: float) -> Payouts[DiceHand]:
        """Roll for a player who pressed the button that was made for `turn`."""
        if not any(seat.user_id == user_id for seat in seats):
            raise RuleError(
                "Press **{add_bet}** first, which puts you in line for the dice.",
                add_bet=public(message("Add bet")),
            )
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
        for seat in seats:
            seat.hand.away = False
        return self.play(seats, now)

    def time_up(self, seats: Seats, now: float) -> Payouts[DiceHand]:
        """Unseat those with no bet. Then pass the dice or roll for the shooter, but never both."""
        self.lapses += 1
        self.due_at = now + self.WAIT_SECONDS
        if seats:
            seats[0].hand.away = True
        seats[:] = [seat for seat in seats if seat.hand.bets]
        overdue = self.lapses % LAPSES_TO_A_ROLL == 0
        if all(map(_absent, seats)) or (overdue and _absent(seats[0])):
            return self.play(seats, now)
        while _absent(seats[0]):
            _pass_dice(seats)
        return []

    def recover(self, now: float) -> None:
        """Give the shooter a full wait again, since they could not roll while the bot was away."""
        super().recover(now)
        self.restart_wait(now)
        if self.rolled_at > now:
            self.rolled_at = 0

    def restart_wait(self, now: float) -> None:
        self.due_at = max(self.due_at, now + self.WAIT_SECONDS)

    def play(self, seats: Seats, now: float) -> Payouts[DiceHand]:
        betting = [seat for seat in seats if seat.hand.bets]
        for seat in betting:
            seat.hand.drop_slips()
        results = roll_for(self.game, [seat.hand.at(self.game) for seat in betting])
        self.rolled_at = now
        self.end_turn(self.game.dice.total, now, bets_remain=any(s.hand.bets for s in betting))
        if seats and self.game.won is False and self.game.point is not None:
            _pass_dice(seats)
        return [
            (seat, self._settle(seat.hand, settled))
            for seat, settled in zip(betting, results, strict=True)
        ]

    def play_out(self, seats: Seats, now: float) -> tuple[Payouts[DiceHand], Closing]:
        payouts, closing = super().play_out(seats, now)
        return payouts, replace(closing, game=self.game)

    def _settle(self, hand: DiceHand, settled: list[Settled]) -> Outcome:
        outcome = hand.credit(hand.count(settled), hand.settle_slips(settled, self.game.dice.faces))
        if settled:
            hand.last = LastResult(self.turn, outcome.net, settled_verdict(settled), tuple(settled))
        if self.game.won is not None or not hand.bets:  # their play is over
            outcome = hand.ending(outcome)
            hand.clear_score()
        return outcome


def _absent(seat: Seat[DiceHand]) -> bool:
    return seat.hand.away or seat.barred


def _pass_dice(seats: Seats) -> None:
    seats[0].place = max(seat.place for seat in seats) + 1
    seats.append(seats.pop(0))
